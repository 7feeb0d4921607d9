"""Makes the test client fail on a page that shows HTML as text, unless the test sent or stored that very tag."""

import re
from html import unescape
from urllib.parse import unquote_plus

from django.apps import apps
from django.db import models
from django.test import Client

ESCAPED_TAG = re.compile(r"&lt;/?[a-z][a-z0-9]*(?:\s(?:(?!&lt;)[^<>]){0,400}?)?/?&gt;", re.IGNORECASE)
TEXT_FIELDS = (models.CharField, models.TextField, models.JSONField)


def watch_client(monkeypatch):
    """Checks every page that any `Client` gets until the test ends."""
    send, sent = Client.generic, []

    def send_and_check(client, method, path, *args, **kwargs):
        sent.extend([path, *args, *kwargs.values()])
        response = send(client, method, path, *args, **kwargs)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            tags = untyped_tags(response.content.decode(errors="replace"), sent)
            assert not tags, f"{method} {path} shows HTML as text: {' '.join(tags[:5])}"
        return response

    monkeypatch.setattr(Client, "generic", send_and_check)


def untyped_tags(page, sent):
    tags = [unescape(tag) for tag in dict.fromkeys(ESCAPED_TAG.findall(page))]
    for source in (_sent_texts(sent), _stored_texts()):
        if tags:  # Most pages have none, and then the database is left alone.
            typed = _comparable(" ".join(source))
            tags = [tag for tag in tags if _comparable(tag) not in typed]
    return tags


def _sent_texts(sent):
    for value in sent:
        text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
        yield from (text, unquote_plus(text))


def _stored_texts():
    """Yields all stored text but the HTML that the site itself has rendered."""
    for model in apps.get_models():
        fields = [field for field in model._meta.concrete_fields if isinstance(field, TEXT_FIELDS)]
        if names := [field.name for field in fields if not field.name.endswith("html")]:
            for row in model._base_manager.values_list(*names):
                yield from map(str, row)


def _comparable(text):
    return re.sub(r"[\s\\]", "", text).casefold()
