"""A viewer's walk over the site: everything that he is sent, as text."""

from collections import defaultdict
from copy import deepcopy
from string import Formatter
from typing import NamedTuple

from django.core import mail
from django.test import Client
from django.urls import reverse

from forum.ids import random_id
from tests.secrecy.routes import named_routes
from tests.secrecy.twin import SECRET, STAFF
from tests.secrecy.undoing import undone
from werewolf.discord import news
from werewolf.discord.models import Announcement
from werewolf.push.models import Push

RANDOM_COOKIES = ("sessionid", "csrftoken", "unsent")
# For each ruleset: the question that everyone is asked, and one that only a gift is.
ASKS = {
    "weerwolven": ("hang", "inspect"),
    "mafia": ("vote", "kill"),
    "one-night": ("vote", "rob"),
    "composed": ("vote", "cop"),
}


class Sighting(NamedTuple):
    label: str
    route: str
    status: int  # The last one, if a form's redirect was followed.
    text: str


class Walk:
    """Each request is undone again, so that none depends on those before it."""

    def __init__(self, twin, viewer):
        self.twin, self.user, self.routes = twin, twin.users.get(viewer), named_routes()
        self.shared, self.hidden = twin.things_for(viewer)
        # Staff who do not play may break a seal on purpose, and then know more by right.
        self.left_out = {"moderation:open_secrets"} if viewer == STAFF else set()
        self.missing = defaultdict(random_id)
        self.client = Client()
        if self.user:
            self.client.force_login(self.user)
        game = twin.game
        self.words = {
            "secret": SECRET,
            "step": twin.context.view().step.serial,
            "neighbour": twin.neighbours[0].username,
            "other_neighbour": twin.neighbours[1].username,
            **dict(zip(("ballot", "gift"), ASKS[game.ruleset], strict=True)),
        }

    def sightings(self, questions):
        """Of all that both twins have. Where a question takes several things, they are varied one at a time."""
        for route, question, usual in self._questions(questions):
            yield self._ask(route, question, usual)
            for kind in usual:
                for label, id in list(self.shared.get(kind, {}).items())[1:]:
                    yield self._ask(route, question, usual | {kind: id}, label)

    def probes(self, questions):
        """Pairs of answers: about something that is hidden from him, and about something that does not exist."""
        for route, question, usual in self._questions(questions):
            for kind in usual:
                if hidden := self.hidden.get(kind):
                    missing = self._ask(route, question, usual | {kind: random_id()}, "missing")
                    for label, id in hidden.items():
                        yield self._ask(route, question, usual | {kind: id}, label), missing

    def mail(self):
        """All that reaches him away from the site."""
        pushes = Push.objects.filter(device__account=self.user).order_by("pk").values_list("created_at", "message")
        texts = [*map(_letter, self._own(mail.outbox)), *(f"Pushed at {at}: {message}" for at, message in pushes)]
        if self.user is None:  # Whoever reads along on Discord.
            news.collect()
            texts += [f"Announced: {each.content}" for each in Announcement.objects.order_by("pk")]
        return Sighting("mail", "mail", 0, "\n\n".join(texts))

    def _own(self, mails):
        return [each for each in mails if self.user and self.user.email in each.recipients()]

    def _questions(self, questions):
        for route, asked in questions.items():
            for question in () if route in self.left_out else asked:
                texts = " ".join([question.query, *(question.form or {}).values()])
                blanks = [name for _, name, _, _ in Formatter().parse(texts) if name and name not in self.words]
                kinds = [*self.routes[route], *blanks]
                yield route, question, {kind: self._first(kind) for kind in kinds}

    def _first(self, kind):
        return next(iter(self.shared.get(kind, {}).values()), self.missing[kind])

    def _ask(self, route, question, ids, label=""):
        filling, cookies, sent = self.words | ids, deepcopy(self.client.cookies), len(mail.outbox)
        url = reverse(route, kwargs={kind: ids[kind] for kind in self.routes[route]})
        url += question.query and "?" + question.query.format_map(filling)
        with undone():
            if question.form is None:
                responses = [self.client.get(url)]
            else:
                form = {name: value.format_map(filling) for name, value in question.form.items()}
                responses = [self.client.post(url, form)]
                while self.user and responses[-1].status_code == 302:  # A refusal may be told on the next page.
                    responses.append(self.client.get(responses[-1].url))
            text = "\n\n".join([*map(_response, responses), *map(_letter, self._own(mail.outbox[sent:]))])
        self.client.cookies = cookies
        asked = f"GET {route}" if question.form is None else f"POST {route} {question.form}"
        return Sighting(" ".join(filter(None, [asked, question.query, label])), route, responses[-1].status_code, text)


def _response(response):
    headers = [f"{name}: {value}" for name, value in response.items()]
    cookies = [
        cookie.OutputString().replace(cookie.coded_value, "TOKEN") if name in RANDOM_COOKIES else cookie.OutputString()
        for name, cookie in response.cookies.items()
    ]
    return "\n".join([str(response.status_code), *headers, *cookies, "", response.getvalue().decode(errors="replace")])


def _letter(message):
    return "\n".join([message.subject, str(message.extra_headers), message.body])
