from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from tests.factories import BoardFactory
from tests.play import member


@pytest.fixture(autouse=True)
def monday_noon(time_machine):
    time_machine.move_to(datetime(2027, 3, 22, 11, tzinfo=UTC), tick=False)


def _as_filled_in(html):
    """What a browser would send for the page's form, untouched."""
    data = {}
    for field in BeautifulSoup(html, "html.parser").select_one("main form").select("input, select, textarea"):
        if field.name == "select":
            value = (field.select_one("option[selected]") or field.option)["value"]
        elif field.name == "textarea":
            value = field.text.removeprefix("\n")
        elif field["type"] in ("checkbox", "radio"):
            if not field.has_attr("checked"):
                continue
            value = field.get("value", "on")
        else:
            value = field.get("value", "")
        data.setdefault(field["name"], []).append(value)
    return data


class Leader:
    def __init__(self, client):
        self.client = client

    def form(self, url):
        return _as_filled_in(self.client.get(url).text)

    def send(self, url, **typed):
        return self.client.post(url, self.form(url) | typed)

    def announce(self, ruleset, **typed):
        return self.send(f"{reverse('planning:announce')}?ruleset={ruleset}", **{"title": "Full moon", **typed})

    def preview(self, ruleset, **typed):
        page = BeautifulSoup(self.announce(ruleset, preview="1", **typed).text, "html.parser")
        return " ".join(word for part in page.select(".outlook") for word in part.get_text(" ").split())


@pytest.fixture
def leader(client_of):
    BoardFactory()
    return Leader(client_of(member("Leader", time_zone="Europe/Amsterdam")))
