"""With Redis, beat sends each periodic job to a worker. The closer has a queue to itself, so that it never waits."""

import os
from typing import Any

import django
from celery import Celery, signals
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "werewolf.settings")
django.setup()

from werewolf.operations import jobs  # noqa: E402

if not settings.REDIS_URL:
    raise ImproperlyConfigured("REDIS_URL is not set. Without Redis, `serve` does the periodic work by itself.")

app = Celery("werewolf", broker=settings.REDIS_URL)
app.conf.update(
    task_queues={"deadlines": {}, "chores": {}},
    task_default_queue="chores",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_scheduler="celery.beat.Scheduler",
    beat_schedule={
        name: {
            "task": "run_job",
            "args": [name],
            "schedule": seconds,
            "options": {
                "queue": "deadlines" if name == settings.DEADLINE_CLOSER else "chores",
                # The next run does the same work, so runs need not pile up behind a worker that is down.
                "expires": max(seconds, 30),
            },
        }
        for name, seconds in jobs.declared().items()
    },
)
app.task(name="run_job")(jobs.run)


@signals.setup_logging.connect
def keep_the_sites_logging(**kwargs: Any) -> None:
    """Celery leaves logging alone once this signal has a receiver."""
