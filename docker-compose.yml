# cp .env.example .env, fill it in, then: docker compose up --detach --build
x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-site: &site
  <<: *service
  build: .
  init: true
  environment:
    DATABASE_URL: postgres://werewolf:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/werewolf
    REDIS_URL: redis://redis:6379/0
    WEREWOLF_SITE_URL: https://${WEREWOLF_DOMAIN:?set it in .env}
    WEREWOLF_SMTP_URL: ${WEREWOLF_SMTP_URL:-}
    WEREWOLF_MAIL_FROM: ${WEREWOLF_MAIL_FROM:-}
    WEREWOLF_DISCORD_CLIENT_ID: ${WEREWOLF_DISCORD_CLIENT_ID:-}
    WEREWOLF_DISCORD_CLIENT_SECRET: ${WEREWOLF_DISCORD_CLIENT_SECRET:-}
    WEREWOLF_GOOGLE_CLIENT_ID: ${WEREWOLF_GOOGLE_CLIENT_ID:-}
    WEREWOLF_GOOGLE_CLIENT_SECRET: ${WEREWOLF_GOOGLE_CLIENT_SECRET:-}
    WEREWOLF_VERIFY_EMAIL: ${WEREWOLF_VERIFY_EMAIL:-false}
    MALLOC_ARENA_MAX: "1" # Else each thread keeps a heap of its own.
  volumes:
    - data:/data

x-celery: &celery
  <<: *site
  depends_on:
    web:
      condition: service_healthy # It has run the migrations.
    redis:
      condition: service_healthy
  healthcheck:
    test: celery --app werewolf.celery inspect ping --timeout 10 --destination celery@$$HOSTNAME
    interval: 2m
    timeout: 30s

services:
  web:
    <<: *site
    command: werewolf serve --host 0.0.0.0 --port 8000 --workers 2
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"
      interval: 15s
      timeout: 10s
      start_period: 5m

  closer:
    <<: *celery
    command: celery --app werewolf.celery worker --queues deadlines --concurrency 1 --without-mingle --without-gossip

  worker:
    <<: *celery
    command: celery --app werewolf.celery worker --queues chores --concurrency 2 --without-mingle --without-gossip

  beat:
    <<: *celery
    command: celery --app werewolf.celery beat
    healthcheck:
      # A bare "ok" means that beat's ticks reach the closer.
      test: >-
        python -c "import urllib.request as r;
        assert r.urlopen(r.Request('http://web:8000/healthz', headers={'Host': 'localhost'})).read() == b'ok\n'"
      interval: 1m
      timeout: 10s

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: werewolf
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    # By default a failed statement is logged with its values, which can be a vote or a role.
    # The default cost of a page suits spinning disks, and has a profile read every thread.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse -c random_page_cost=1.1
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username werewolf
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    # It only passes messages on; everything that matters is in PostgreSQL.
    command: redis-server --save "" --appendonly no
    healthcheck:
      test: redis-cli ping
      interval: 5s

  proxy:
    <<: *service
    image: caddy:2
    environment:
      WEREWOLF_DOMAIN: ${WEREWOLF_DOMAIN:?set it in .env}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: wget --quiet --output-document /dev/null http://127.0.0.1:2019/config/
      interval: 30s

networks:
  default:
    # Without it Docker passes every IPv6 visitor on under the gateway's address, and they share one rate limit.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd77:6f6c:6600::/64 # Before version 27 Docker picks none by itself.

volumes:
  data:
  postgres:
  certificates:
