from datetime import timedelta
from unittest import mock

import pytest
import time_machine
from django.db import OperationalError, connection
from django.utils import timezone
from django.utils.module_loading import import_string

from werewolf.operations import jobs

pytestmark = pytest.mark.django_db(transaction=True)


def test_every_declared_job_runs_on_an_empty_site(settings, caplog):
    assert settings.DEADLINE_CLOSER in jobs.declared()
    for name in jobs.declared():
        jobs.run(name)
    assert not caplog.records


def test_the_site_is_healthy_only_while_the_closer_runs(client, settings):
    assert client.get("/healthz").status_code == 503
    jobs.run(settings.DEADLINE_CLOSER)
    assert client.get("/healthz").content == b"ok\n"
    with time_machine.travel(timezone.now() + timedelta(seconds=61)):
        assert client.get("/healthz").status_code == 503


def test_a_closer_that_raises_is_unhealthy_at_once(client, settings):
    jobs.run(settings.DEADLINE_CLOSER)
    with mock.patch(settings.DEADLINE_CLOSER, side_effect=RuntimeError):
        jobs.run(settings.DEADLINE_CLOSER)
    assert client.get("/healthz").status_code == 503


def test_the_stand_in_closes_only_what_is_overdue_and_says_so(client, settings):
    with mock.patch(settings.DEADLINE_CLOSER, wraps=import_string(settings.DEADLINE_CLOSER)) as closer:
        jobs.close_overdue_phases()
    closer.assert_called_once_with(overdue=timedelta(seconds=30))
    answer = client.get("/healthz")
    assert (answer.status_code, b"Celery is silent" in answer.content) == (200, True)


def test_a_database_that_fails_is_unhealthy(client, settings):
    jobs.run(settings.DEADLINE_CLOSER)
    with connection.execute_wrapper(mock.Mock(side_effect=OperationalError)):
        answer = client.get("/healthz")
    assert (answer.status_code, answer.content) == (503, b"the database does not answer\n")
