"""Drives a table in tests: guests with a browser each, and a socket if the test wants one."""

import json

from asgiref.testing import ApplicationCommunicator
from bs4 import BeautifulSoup
from channels.routing import URLRouter
from django.contrib.messages import get_messages
from django.test import Client
from django.utils import timezone

from game_core import deal
from game_core.lots import seed_from
from werewolf.table import stages
from werewolf.table.context import TableContext
from werewolf.table.joining import KEY_COOKIE
from werewolf.table.models import Guest, Table
from werewolf.table.routing import websocket_urlpatterns


class Socket:
    def __init__(self, loop, path, key, language="en"):
        self.run, self.received, self.is_ready, self.is_open = loop.run_until_complete, [], True, True
        self.reports = "played"  # what this phone says of each sound, or None
        headers = [(b"cookie", f"{KEY_COOKIE}={key}".encode())]
        scope = {"type": "websocket", "path": path, "headers": headers, "query_string": f"language={language}".encode()}
        self.line = ApplicationCommunicator(URLRouter(websocket_urlpatterns), scope)
        self.run(self.line.send_input({"type": "websocket.connect"}))
        self.settle()

    def send(self, text):
        self.run(self.line.send_input({"type": "websocket.receive", "text": text}))

    def settle(self):
        """A socket takes its messages in turn, so by the third pong it has sent all that was waiting."""
        for _ in range(3):
            self.send(json.dumps({"type": "ping", "sent": 1, "ready": self.is_ready}))
            while self.is_open:
                output = self.run(self.line.receive_output(timeout=30))
                self.is_open = output["type"] != "websocket.close"
                if message := json.loads(output.get("text", "null")):
                    if message["type"] == "pong":
                        assert message.keys() == {"type", "sent", "now"}
                        break
                    self.received.append(message | {"arrived": timezone.now().timestamp() * 1000})
                    if message["type"] == "sound" and self.reports:
                        self.send(json.dumps({"type": "do", "command": f"{self.reports} {message['id']}"}))

    def of_type(self, kind):
        return [message for message in self.received if message["type"] == kind]

    def close(self, code=1001):
        self.run(self.line.send_input({"type": "websocket.disconnect", "code": code}))
        self.run(self.line.wait(timeout=30))


class Visitor:
    def __init__(self, evening, name):
        self.evening, self.name, self.client, self.socket = evening, name, Client(), None

    @property
    def guest(self):
        return Guest.objects.filter(name=self.name).last()

    def connect(self, **options):
        key = self.client.cookies[KEY_COOKIE].value
        self.socket = Socket(self.evening.loop, f"{self.evening.url}socket/", key, **options)
        return self.socket

    def do(self, *words):
        """Gives the refusal, if there is one."""
        command = " ".join(map(str, words))
        if self.socket:
            before = len(self.socket.of_type("refused"))
            self.socket.send(json.dumps({"type": "do", "command": command}))
            self.socket.settle()
            return " ".join(message["text"] for message in self.socket.of_type("refused")[before:])
        response = self.client.post(f"{self.evening.url}do/", {"do": command})
        self.client.cookies.pop("messages", None)
        return " ".join(map(str, get_messages(response.wsgi_request)))

    def tap(self, target, question=0):
        choice = self.evening[target].guest.seat if target != "nobody" else target
        return self.do("tap", self.evening.table.moment, question, choice)

    def page(self):
        return BeautifulSoup(self.client.get(self.evening.url).content, "html.parser")

    def reads(self, selector="main"):
        return " ".join(self.page().select_one(selector).get_text(" ").split())

    def circle(self):
        return [name.text for name in self.page().select(".chair bdi")]


class Evening:
    def __init__(self, clock, monkeypatch, loop=None):
        self.clock, self.monkeypatch, self.loop, self.visitors, self.url = clock, monkeypatch, loop, {}, None

    def __getitem__(self, name):
        return self.visitors[name]

    @property
    def table(self):
        return Table.objects.get()

    @property
    def state(self):
        return TableContext(self.table).game.state

    @property
    def host(self):
        return self[Guest.objects.get(is_host=True).name]

    def arrive(self, name):
        visitor = self.visitors[name] = Visitor(self, name)
        self.url = visitor.client.post(self.url or "/table/new/", {"name": name}).url
        return visitor

    def seat(self, *names):
        for name in names:
            self.arrive(name).do("sit")
            self[name].do("heard")
        return self

    def start(self, rules=None, villagers=0, **roles):
        """Deals these roles, clockwise."""
        roles |= {f"V{number}": "villager" for number in range(1, villagers + 1)}
        self.seat(*roles)
        cards = list(roles.values())
        Table.objects.update(deck={role: cards.count(role) for role in cards}, house_rules=rules or {})
        fixed = dict(enumerate(cards))
        self.monkeypatch.setattr(stages, "deal", lambda setup, seed: deal(setup, seed_from(1), fixed=fixed))
        assert not self.host.do("start")
        return self

    @property
    def sockets(self):
        return [visitor.socket for visitor in self.visitors.values() if visitor.socket]

    def settle(self):
        for socket in self.sockets:
            socket.settle()

    def close_sockets(self):
        for visitor in self.visitors.values():
            if visitor.socket:
                visitor.socket.close()
                visitor.socket = None

    def wait(self, seconds):
        """Time passes with the phones awake."""
        while seconds > 0:
            self.clock.shift(hop := min(seconds, 3))
            seconds -= hop
            if self.sockets:
                self.settle()
            else:
                Guest.objects.filter(seen_at__gt=timezone.now() - stages.OUTAGE).update(seen_at=timezone.now())
                host = Guest.objects.get(is_host=True)
                stages.record_heartbeat(host.table_id, host.id, can_play_sound=False)

    def on_to(self, step):
        while self.state.step.id != step and not self.state.ended:
            if self.state.step.id in stages.HOSTS_STAGES:
                self.host.do("cut", self.table.moment)
            else:
                self.wait((self.table.deadline - timezone.now()).total_seconds())
        self.settle()
        return self

    def finish_stage(self):
        self.wait((self.table.deadline - timezone.now()).total_seconds())
