"""Whatever is typed: no exception, only names from the list, and work in proportion to the length."""

import gc
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forum.markup import parse, render
from werewolf.games import reading
from werewolf.games.reading.choices import read_message

NAMES = ["Vos", "Will", "Zoë de Zeeuw", "Wolkje12", "a][b", "🐺", *(f"Dorpeling{number}" for number in range(34))]
WORDS = "ik stem op niet of en maar als doe mee reserve wähle zu głosuję na not I hem mezelf van -> _ ' @ , . ? : ( ½ ﷺ"
PIECES = [
    *NAMES[:6],
    *WORDS.split(),
    "[color=red]",
    "[color=blue]",
    "[/color]",
    "[b]",
    "Vote:",
    "unvote",
    "[v]",
    "Otter",
    "[quote]",
    "[/quote]",
    "\n",
    "\x00",
    "\ud800",
]
messages = st.lists(
    st.tuples(st.sampled_from(PIECES) | st.text(max_size=4), st.sampled_from(["", " ", " "])), max_size=25
)


def read_in_every_way(text, language="nl"):
    """All the names that any reader gives."""
    assert reading.read_signup(text, language=language) in (None, *reading.Signup)
    assert {reading.is_bookmark(text), reading.is_excuse(text)} <= {True, False}
    message = read_message(text, NAMES, sender="Vos", language=language, with_cards=True)
    assert {card for statement in message.statements for card in statement.cards} <= {1, 2, 3}
    votes = [
        reading.read_colour_vote(text, NAMES),
        reading.read_vote(text, NAMES, sender="Vos", language=language, former={"Otter": "Will"}),
    ]
    return {
        *reading.read_name(text, NAMES, sender="Vos", language=language),
        *message.mentioned,
        *(name for vote in votes if vote for name in vote.candidates),
    }


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(messages, st.sampled_from(["nl", "de", "pl", "en"]))
def test_any_message_gives_only_names_from_the_list(pieces, language):
    assert read_in_every_way("".join(map("".join, pieces)), language) <= set(NAMES)


@pytest.mark.parametrize("text", ["Vos " * 20_000, "[quote]" * 1000 + "Vos"], ids=["long", "deep"])
def test_a_text_past_the_limits_names_nobody(text):
    assert read_in_every_way(text) == set()


def calls_to_read(text):
    calls = 0

    def count(*_event):
        nonlocal calls
        calls += 1

    gc.disable()  # Or the finalisers of what other tests left behind would be counted.
    sys.setprofile(count)
    try:
        render(parse(text))
        read_in_every_way(text)
    finally:
        sys.setprofile(None)
        gc.enable()
    return calls


@pytest.mark.parametrize(
    "unit",
    [
        "ik stem op Vos ",
        "Vos, niet Will. ",
        "[color=red]Vos[/color] en ",
        "als ik doe mee? ",
        "[quote=",
        "[b]Vote: Vo[/b] ",
    ],
)
def test_four_times_the_text_is_four_times_the_work(unit):
    re.purge()  # A full cache would drop patterns, and compiling them again would be counted.
    calls_to_read(unit * 9)  # The word lists and the renderer's tables are loaded once.
    assert calls_to_read(unit * 112) < 4.3 * calls_to_read(unit * 28)  # Both too short to have their HTML measured.
