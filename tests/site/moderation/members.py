"""A small forum, used through its pages."""

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from forum.actions import create_thread, own_persona, reply
from forum.models import Persona
from moderation.models import Report, Sanction
from moderation.secrets import RunningGame
from tests.factories import BoardFactory, UserFactory
from tests.site.moderation.fake_games import RUNNING, Game


class Person:
    def __init__(self, name, **rights):
        self.user = UserFactory(username=name, **rights)
        self.persona = own_persona(self.user)
        self.client = Client()
        self.client.force_login(self.user)

    def get(self, route, *things, **query):
        return self.client.get(address(route, *things), query)

    def sends(self, route, *things, **fields):
        return self.client.post(address(route, *things), fields)

    def reads(self, route, *things, **query):
        response = self.get(route, *things, **query)
        assert response.status_code == 200
        return words(response)

    def posts(self, thread, text):
        return reply(self.user, thread, text)

    def reports(self, post, reason="Against the rules", **fields):
        assert self.sends("report_post", post, reason=reason, **fields).status_code == 302
        return Report.objects.get(post=post, reporter=self.user, reason=reason)

    def upholds(self, report, **fields):
        response = self.sends("report", report, outcome="upheld", **fields)
        assert response.status_code == 302, words(response)

    def gives(self, person, kind, reason="For rudeness", **fields):
        response = self.sends("member", person.persona, kind=kind, reason=reason, **fields)
        assert response.status_code == 302, words(response)
        return Sanction.objects.get(subject=person.user, kind=kind, reason=reason)

    def opens(self, report):
        assert self.sends("open_secrets", report, understood="on").status_code == 302

    @property
    def news(self):
        return sorted(self.user.notifications.filter(kind="moderation").values_list("subject", flat=True))


def address(route, *things):
    return reverse(route if ":" in route else f"moderation:{route}", args=[thing.pk for thing in things])


def words(response):
    return " ".join(BeautifulSoup(response.content, "html.parser").main.get_text(" ").split())


def topic(title="The square"):
    return create_thread("topic", title, BoardFactory())


def conversation(*people):
    return create_thread("conversation", "Between us", members=[person.persona for person in people])


def start_game(*players, wolves=(), title="Full Moon", anonymous=False):
    """Its `threads` are the square and the wolves' room."""
    personas = {person: person.persona for person in players}
    if anonymous:
        for number, person in enumerate(players, 1):
            personas[person] = Persona.objects.create(account=person.user, name=f"Mask {number}", kind="alias")
    room = create_thread("room", "The wolves' room", members=[personas[wolf] for wolf in wolves])
    running = RunningGame(f"game:{title}", title, anonymous)
    RUNNING.append(Game(running, [person.user for person in players], [topic(title), room]))
    return RUNNING[-1]
