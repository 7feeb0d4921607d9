"""People who have nothing but a browser: they follow links, fill in forms and read pages."""

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from tests.factories import PASSWORD, BoardFactory
from tests.forms import as_filled_in
from werewolf.games.deadlines.closer import close_due_phases


class Person:
    def __init__(self, name, number):
        self.name, self.client = name, Client(enforce_csrf_checks=True)
        self.open("/accounts/signup/")
        self.send("main form", username=name, email=f"{number}@example.org", password1=PASSWORD, password2=PASSWORD)

    def open(self, url):
        return self._show(self.client.get(url, follow=True))

    def click(self, text):
        link = next(link for link in self.page.select("main a[href]") if text in link.get_text())
        return self.open(link["href"])

    def send(self, selector, **typed):
        form = self.page.select_one(selector)
        assert form, self.text()
        return self._show(self.client.post(form.get("action") or self.url, as_filled_in(form) | typed, follow=True))

    def reply(self, text):
        return self.send("#reply", text=text)

    def text(self, selector="main"):
        return " ".join(word for part in self.page.select(selector) for word in part.get_text(" ").split())

    def last_post(self):
        return " ".join(self.page.select(".post")[-1].get_text(" ").split())

    def _show(self, response):
        assert response.status_code == 200
        query = response.request["QUERY_STRING"]
        self.url = response.request["PATH_INFO"] + (f"?{query}" if query else "")
        self.page = BeautifulSoup(response.text, "html.parser")
        return self


class Community:
    def __init__(self, clock):
        self.clock, self.people = clock, {}
        self.leader = self.register("Leader")

    def register(self, name):
        self.people[name] = Person(name, len(self.people))
        return self.people[name]

    def announce(self, ruleset, **typed):
        self.leader.open(f"/announce/?ruleset={ruleset}").send("main form", title="Full moon", **typed)
        self.signup = self.leader.url
        self.desk = self.leader.click("The leader's desk").url
        self.game = self.desk.removesuffix("desk/")

    def deal(self, names, text):
        """Signs these people up by post and starts the game. Returns them by role, as each reads his own."""
        players = [self.register(name).open(self.signup).reply(text) for name in names]
        self.leader.open(self.desk).send('form[action$="/deal/"]').send('form[action$="/start/"]')
        roles = {}
        for player in players:
            role = player.open(self.game).text(".role-name").split(maxsplit=1)[1].lower()
            roles.setdefault(role, []).append(player)
            player.private = player.click("Write to the leader").url
        return roles

    def write(self, player, text):
        """To the leader. Returns the receipt."""
        return player.open(player.private).reply(text).last_post()

    def say(self, player, text):
        return player.open(self.game).reply(text)

    def at(self, moment):
        self.clock.move_to(moment)
        close_due_phases()

    def news(self):
        return self.leader.open(self.game).last_post()


@pytest.fixture
def community(db, clock):
    BoardFactory()
    return Community(clock)
