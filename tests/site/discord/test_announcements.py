import json
import re

import pytest

from forum.models import Board
from tests.factories import BoardFactory
from tests.play import announce as announce_game
from tests.play import member
from tests.site.desk.leader import Leader
from tests.stand_ins import HANG, StandIn
from werewolf.discord import wording
from werewolf.discord.models import Webhook
from werewolf.discord.outbox import announce
from werewolf.operations import outbox_http

SITE, TOKEN = "/site-settings/discord/", "a-Secret_token"
ADDRESS = f"https://discord.com/api/webhooks/123/{TOKEN}"
VILLAGERS = ["Bo", "Cas", "Dina", "Eva", "Finn"]


class Discord(StandIn):
    """Executes a webhook as Discord's documentation describes it."""

    hosts = ("discord.com",)

    def __init__(self):
        super().__init__()
        self.channel = []

    def answer(self, request):
        assert re.fullmatch(rf"/api/v10/webhooks/\d+/{TOKEN}\?wait=true", request.path)
        assert request.headers["Content-Type"] == "application/json"
        assert request.headers["User-Agent"].startswith("DiscordBot (")
        sent = json.loads(request.body)
        assert sent["allowed_mentions"] == {"parse": []}
        assert 0 < len(sent["content"]) <= 2000
        self.channel.append(sent["content"])
        return 200, {"X-RateLimit-Remaining": 4, "X-RateLimit-Reset-After": 2}, b"{}"

    def hears(self):
        """What is new in the channel, as it is shown."""
        self.channel.clear()
        announce()
        return re.sub(r"\\(.)", r"\1", "\n\n".join(self.channel))


@pytest.fixture
def discord(db, clock, monkeypatch, tmp_path):
    with Discord().running(monkeypatch, tmp_path) as running:
        yield running


@pytest.fixture
def ada(discord, client_of):
    client = client_of(member("Ada", is_superuser=True))
    assert TOKEN not in client.post(SITE, {"address": ADDRESS}, follow=True).text
    assert "will appear" in discord.hears()
    return client


def a_game(**fields):
    return announce_game("mafia", ["mafioso"] + ["citizen"] * 4, **fields)


def test_a_game_from_sign_up_to_end(ada, discord, weerwolven, clock):
    a_game(title="Next", language="nl")
    assert re.fullmatch(r"\*\*Next\*\*\nDe inschrijving.*\n.*\n<http://\S+>", discord.hears())
    play = weerwolven(VILLAGERS, Anna="wolf")
    assert "Players: Anna, Bo" in discord.hears()
    play.answer(Bo="Cas")
    assert discord.hears() == ""
    clock.move_to(play.game.deadline.timestamp() - 1800)
    assert f"A deadline is near: <t:{int(play.game.deadline.timestamp())}:F>" in discord.hears()
    assert discord.hears() == ""
    lookups = len(discord.looked_up)
    play.finish_phase()
    assert len(discord.looked_up) == lookups  # Closing a deadline calls nobody.
    result = discord.hears()
    assert ("Cas" in result, "Anna" in result) == (True, False)
    Leader(play).rules("end", side="village")
    assert "This game is over." in discord.hears()


def test_a_leaders_channel_hears_of_that_game_only(discord, client_of):
    own, _other = a_game(title="Own"), a_game(title="Other")
    for _twice in range(2):
        client_of(member("Leader")).post(f"/game/{own.pk}/discord/", {"address": ADDRESS})
    heard = discord.hears()
    assert (heard.count("**Own**"), heard.count("will appear"), "Other" in heard) == (1, 1, False)


def test_a_board_that_is_not_public_needs_the_administrators_word(ada, discord):
    board = BoardFactory(members_only=True)
    a_game(board=board)
    assert discord.hears() == ""
    ada.post(SITE, {"boards": "1", "board": board.pk})
    assert "Full moon" in discord.hears()
    ada.post("/site-settings/joining/", {"way": "open", "members_only": "on"})
    a_game()
    assert discord.hears() == ""


def test_news_that_waits_is_held_back_when_its_board_closes(ada, discord, clock):
    a_game()
    discord.upcoming = [(500, {}, b"")]
    announce()
    Board.objects.update(members_only=True)
    clock.shift(60)
    assert discord.hears() == ""


def test_users_text_stays_text_and_fits():
    text = wording.message("@everyone **x**", ["<@1> [a](https://b.c) ||d||\n# e", "🐺_ " * 2000], "/")
    head, line, cut, _link = text.split("\n")
    assert head == "**\\@\u200beveryone \\*\\*x\\*\\***"
    assert not re.search(r"[<@\[(:|#]", re.sub(r"\\.", "", line))
    assert cut.endswith("🐺\\_ …")
    assert 1990 < len(text.encode("utf-16-le")) / 2 <= 2000


@pytest.mark.parametrize(
    "address",
    [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace(".com", ".com.example.invalid"),
        ADDRESS.replace(".com", ".com@example.invalid"),
        ADDRESS + "/../../../users",
        "",
    ],
)
def test_any_other_address_is_refused_before_any_connection(discord, client_of, address):
    assert "not the address" in client_of(member("Ada", is_superuser=True)).post(SITE, {"address": address}).text
    announce()
    assert (Webhook.objects.count(), discord.looked_up) == (0, [])


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ((429, {}, b'{"retry_after": 64.57, "global": false}'), ["One", "Two"]),
        ((429, {"Retry-After": 65}, b"<html>"), ["One", "Two"]),
        ((200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 64.57}, b"{}"), ["Two"]),
    ],
)
def test_it_waits_as_long_as_discord_asks_and_keeps_the_order(ada, discord, clock, answer, left):
    for title in ("One", "Two"):
        a_game(title=title)
        clock.shift(1)
    discord.upcoming = [answer]
    announce()
    clock.shift(64)
    assert discord.hears() == ""
    clock.shift(1)
    assert re.findall(r"\*\*(\w+)", discord.hears()) == left


def test_a_deleted_webhook_is_never_tried_again_and_its_owner_is_told(ada, discord, clock):
    a_game(), a_game()
    discord.upcoming = [(404, {}, b'{"code": 10015}')]
    announce()
    clock.shift(3600)
    assert discord.hears() == ""
    assert "no longer accepts" in ada.get(member("Ada").notifications.get().url).text


def test_when_discord_hangs_and_fails_its_owner_is_told_once_and_nothing_is_lost(ada, discord, clock, monkeypatch):
    a_game()
    discord.upcoming = [HANG, *[(502, {}, b"")] * 3]
    monkeypatch.setattr(outbox_http, "TIMEOUT_SECONDS", 1)
    for _attempt in range(4):
        announce()
        clock.shift(900)
    assert "not reaching Discord" in member("Ada").notifications.get().subject
    assert "Full moon" in discord.hears()
    assert "is connected" in ada.get(SITE).text
