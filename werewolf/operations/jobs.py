"""Runs periodic jobs. An app declares them with `periodic_jobs = {"dotted.function": seconds}` on its AppConfig.

A job takes no arguments, does whatever is due, and may be run by several processes at once.
"""

import logging
from contextlib import suppress
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from werewolf.operations import health

logger = logging.getLogger(__name__)

FALLBACK_AFTER = timedelta(seconds=30)


def declared() -> dict[str, float]:
    return {
        name: seconds for app in apps.get_app_configs() for name, seconds in getattr(app, "periodic_jobs", {}).items()
    }


def run(name: str) -> None:
    if name not in declared():
        logger.error("No app declares the job %s", name)
    elif name == settings.DEADLINE_CLOSER:
        _report(health.CLOSER, succeeded=_attempt(name))
    else:
        _attempt(name)
        if declared()[name] > 30:
            connection.close()


def close_overdue_phases() -> None:
    """Closes what Celery should have closed half a minute ago, so that a dead Redis costs no deadline."""
    _report(health.FALLBACK, succeeded=_attempt(settings.DEADLINE_CLOSER, overdue=FALLBACK_AFTER))


def _attempt(name: str, **arguments: timedelta) -> bool:
    try:
        close_old_connections()
        with translation.override(settings.LANGUAGE_CODE), timezone.override(None):
            import_string(name)(**arguments)
    except Exception:
        logger.exception("The job %s failed", name)
        return False
    return True


def _report(closer: str, *, succeeded: bool) -> None:
    with suppress(Error):  # Without a database /healthz fails anyway.
        health.record(closer, succeeded=succeeded)
