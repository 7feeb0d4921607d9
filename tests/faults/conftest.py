import shutil
from contextlib import contextmanager

import pytest
from django.conf import settings

from tests.commands.conftest import new_site  # noqa: F401
from tests.faults.databases import using_database
from tests.faults.deployment import Deployment, command_of
from tests.faults.services import Postgres, postgres_programs
from werewolf.operations.models import Uptime


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.faults)


@pytest.fixture(scope="package")
def postgres():
    if not postgres_programs():
        pytest.skip("PostgreSQL's server is not installed")
    with Postgres(*command_of("postgres")[1:]) as server:
        yield server


@pytest.fixture(scope="package")
def deployment(postgres, tmp_path_factory):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not on the PATH")
    folder = tmp_path_factory.mktemp("deployment")
    deployed = Deployment(folder, postgres.create_database("werewolf"), str(settings.SECRET_KEY))
    yield deployed
    deployed.kill()


@pytest.fixture
def look_into(django_db_blocker):
    """Points this thread's models at a running site's database."""

    @contextmanager
    def looking(url):
        with django_db_blocker.unblock(), using_database(url):
            yield

    return looking


@pytest.fixture
def site(deployment, postgres, look_into):
    """The deployment with every service up, whatever the test before did to it."""
    postgres.start()
    deployment.start()
    with look_into(deployment.environment["DATABASE_URL"]):
        Uptime.objects.all().delete()  # An earlier test's outage must hold none of this one's games.
        yield deployment
    for process in deployment.processes:
        print(process.command, process.output()[-1500:], sep="\n")
