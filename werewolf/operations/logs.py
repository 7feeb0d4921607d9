import logging
import traceback
from collections.abc import Iterator

from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError

# These speak of the machine. Any other error may quote a role, a vote or a post.
QUOTABLE = (OSError, OperationalError, InterfaceError, ImportError, ImproperlyConfigured)


class DiscreetFormatter(logging.Formatter):
    """Says what failed and where in the code, but not on what data: the administrator may be playing."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}\n"]
        if record.exc_info and record.exc_info[1]:
            lines.extend(_trace(record.exc_info[1]))
        return "".join(lines).rstrip()


def _message(record: logging.LogRecord) -> str:
    if request := getattr(record, "request", None):
        # The route, not the path, which can hold a private thread's id or a log-in token.
        route = request.resolver_match.view_name if request.resolver_match else "an unknown route"
        return f"{getattr(record, 'status_code', 500)} on {route}"
    return record.getMessage()


def _is_outage(error: BaseException) -> bool:
    no_database = isinstance(error, OperationalError) and str(error).startswith("connection")
    return no_database or isinstance(error, ConnectionRefusedError)


def _trace(error: BaseException) -> Iterator[str]:
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    # A server that is down fails every second, and where in the code is beside the point.
    outage = next((link for link in chain if _is_outage(link)), None)
    for link in [outage] if outage else reversed(chain):
        if not outage:
            yield from traceback.format_tb(link.__traceback__)
        detail = ": " + str(link).partition("\n")[0] if isinstance(link, QUOTABLE) else ""
        yield f"{type(link).__name__}{detail}\n"
