import pytest

from tests.faults.sites import Site


@pytest.fixture
def new_site(tmp_path):
    """Makes sites that run as real processes, each with a data folder of its own."""
    sites = []

    def made(**environment):
        sites.append(Site(tmp_path / f"site{len(sites)}", **environment))
        return sites[-1]

    yield made
    for site in sites:
        site.kill()
