FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/werewolf uv sync --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --system --uid 2030 --create-home --home-dir /data werewolf
COPY --from=build /opt/werewolf /opt/werewolf
ENV PATH=/opt/werewolf/bin:$PATH PYTHONUNBUFFERED=1 WEREWOLF_DATA_DIR=/data
USER werewolf
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["werewolf", "serve", "--host", "0.0.0.0"]
