"""A leader at his desk, through HTTP alone."""

import html
import re

from django.test import Client
from django.urls import reverse

from tests.play import member


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())


class Leader:
    def __init__(self, game, name="Leader"):
        self.id = getattr(game, "id", game)
        self.client = Client()
        self.client.force_login(member(name))

    def url(self, route, *args):
        return reverse(f"desk:{route}", args=[self.id, *args])

    def reads(self, route="desk", **query):
        return text_of(self.client.get(self.url(route), query, follow=True))

    def posts(self, route, *args, **fields):
        return text_of(self.client.post(self.url(route, *args), fields, follow=True))

    def writes(self, text, outcome="", phase="", **buttons):
        url = f"{self.url('story')}?outcome={outcome}&phase={phase}"
        return text_of(self.client.post(url, {"text": text, **buttons}, follow=True))

    def previews(self, route, **choices):
        """The page with the consequences, and the fields with which it would be confirmed."""
        response = self.client.post(self.url(route), choices)
        seen = re.search(r'name="seen" value="(\w+)"', response.content.decode())
        return text_of(response), {**choices, "seen": seen[1] if seen else ""}

    def rules(self, route, reason="Fair is fair", **choices):
        """Looks at the consequences, and confirms."""
        page, fields = self.previews(route, **choices)
        assert fields["seen"], page
        response = self.client.post(self.url(route), {**fields, "reason": reason})
        assert response.status_code == 302, text_of(response)
        return page
