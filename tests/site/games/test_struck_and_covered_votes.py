"""A vote that is struck out is none, and one that a spoiler covers is asked back."""

import pytest

from tests.play import Play
from werewolf.games.reading import read_colour_vote, read_name, read_signup, read_vote

NAMES = ["Ann", "Bert", "Cas", "Dirk", "~~Luna~~"]


@pytest.fixture
def typed(db, clock):
    return Play(clock, "composed", dict.fromkeys(NAMES, "town") | {"Ann": "mafia"})


@pytest.fixture
def coloured(mafia):
    return mafia(NAMES[1:], Ann="mafioso", options={"start": "day"})


def send(play, text, **fields):
    url = play.url("games:answer") if "vote" in fields else f"/t/{play.game.thread_id}/reply/"
    form = {"text": text, "step": play.context.view().step.serial, **fields}
    return play.client("Bert").post(url, form, follow=True).text


def test_no_reader_reads_what_is_struck_out():
    assert read_vote("~~Vote: Ann~~", NAMES, sender="Bert", language="en") is None
    assert read_vote("Vote: ~~Ann~~ Cas", NAMES, sender="Bert", language="en").target == "Cas"
    assert read_colour_vote("~~[color=blue]Ann[/color]~~", NAMES) is None
    assert read_signup("~~count me in~~", language="en") == read_signup("", language="en")
    assert read_name("~~Ann~~", NAMES, sender="Bert", language="en") == read_name(
        "", NAMES, sender="Bert", language="en"
    )


def test_a_table_of_the_votes_of_others_is_no_vote():
    assert read_vote("| Who | What |\n|-|-|\n| Cas | Vote: Ann |", NAMES, sender="Bert", language="en") is None


def test_a_player_with_tildes_can_be_voted_for_in_words(typed):
    assert typed.say("Bert", "Vote: ~~Luna~~").facts == "Vote: ~~Luna~~"


def test_a_player_with_tildes_can_be_voted_for_in_colour(coloured):
    send(coloured, "", vote="blue", vote_for=coloured.player("~~Luna~~").seat)
    assert coloured.latest_post.facts == "Vote: ~~Luna~~ (can be changed once)"


@pytest.mark.parametrize(
    "text", ["either A || B\n**Vote: Cas**\n||just kidding||", "[spoiler]Hm\nVote: Cas", "**Unvote** ||**Vote: Cas**||"]
)
def test_a_typed_vote_in_a_spoiler_is_asked_back(typed, text):
    page = send(typed, text)
    assert ("inside a spoiler" in page, "Send as my vote for Cas" in page) == (True, True)
    send(typed, text, without_vote=1)
    assert typed.latest_post.facts == "There is no vote in this post."
    send(typed, text, vote=f"cast:{typed.player('Cas').seat}")
    assert typed.latest_post.facts == "Vote: Cas"


@pytest.mark.parametrize("text", ["||[color=blue]Cas[/color]||", "[color=blue]||Cas||[/color]", "[spoiler]Vote: Cas"])
def test_a_vote_in_colour_in_a_spoiler_is_asked_back(coloured, text):
    page = send(coloured, text)
    assert ("inside a spoiler" in page, "Send as my vote for Cas" in page) == (True, True)
    send(coloured, text, vote=f"blue:{coloured.player('Cas').seat}")
    assert coloured.latest_post.facts == "Vote: Cas (can be changed once)"


def test_a_quoted_spoiler_is_not_asked_back(typed):
    assert typed.say("Bert", "[quote]||Vote: Cas||[/quote] Really? ||I doubt it||").facts == ""
