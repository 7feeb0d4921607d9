from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from tests.factories import BoardFactory
from tests.forms import as_filled_in
from tests.play import member


@pytest.fixture(autouse=True)
def monday_noon(time_machine):
    time_machine.move_to(datetime(2027, 3, 22, 11, tzinfo=UTC), tick=False)


class Leader:
    def __init__(self, client):
        self.client = client

    def form(self, url):
        return as_filled_in(BeautifulSoup(self.client.get(url).text, "html.parser").select_one("main form"))

    def send(self, url, **typed):
        return self.client.post(url, self.form(url) | typed)

    def announce(self, ruleset, **typed):
        return self.send(f"{reverse('planning:announce')}?ruleset={ruleset}", **{"title": "Full moon", **typed})

    def preview(self, ruleset, **typed):
        page = BeautifulSoup(self.announce(ruleset, preview="1", **typed).text, "html.parser")
        return " ".join(word for part in page.select(".setup-preview") for word in part.get_text(" ").split())


@pytest.fixture
def leader(client_of):
    BoardFactory()
    return Leader(client_of(member("Leader", time_zone="Europe/Amsterdam")))
