"""What the tally, and the note under a post, say of votes."""

import pytest
from bs4 import BeautifulSoup

from forum.policy import NotAllowed
from tests.play import Play
from tests.site.composed.test_day import CAST, game_with, press, vote
from tests.site.desk.leader import Leader

TIE, TWICE, REACHED = "A tie: nobody would hang", "may count twice", "has not ended the day"
DOUBLE = "town double_voter"
VILLAGE = {"Ann": "wolf"} | dict.fromkeys(("Bert", "Cas", "Dirk", "Eva", "Fay", "Gus"), "villager")


def tally(play):
    return BeautifulSoup(play.page(None), "html.parser").select_one(".tally").parent.get_text(" ", strip=True)


def one_against_one(play):
    vote(play, "Ann", "Cas")
    vote(play, "Bert", "Ann")
    return tally(play)


def test_a_tie_is_promised_only_where_no_vote_can_count_twice(db, clock):
    plain = one_against_one(game_with(clock))
    assert (TIE in plain, TWICE in plain) == (True, False)
    play = game_with(clock, Cas=DOUBLE)
    weighted = one_against_one(play)
    assert (TIE in weighted, TWICE in weighted) == (False, True)
    play.reach_deadline()
    assert play.deaths == [("Ann", "hanged")]
    assert play.game.thread.posts.get(source__contains="[table]").source.endswith("a vote has counted twice.")


def test_closed_twins_with_and_without_a_double_voter_read_the_same(db, clock):
    seen = []
    for card in (DOUBLE, "town"):
        play = game_with(clock, {"closed": True}, Cas=card, Maximilian="town", Gus="town")
        text = one_against_one(play)
        vote(play, "Maximilian", "Cas")
        with pytest.raises(NotAllowed, match="may be the deciding vote"):
            vote(play, "Maxim", "Dirk")
        seen.append((text, tally(play)))
    assert seen[0] == seen[1]
    assert TIE not in seen[0][0]


def test_a_list_of_possible_roles_without_the_double_voter_lets_the_tally_promise_a_tie(db, clock):
    assert TIE in one_against_one(Play(clock, "composed", CAST, options={"closed": True}, possible_roles=["cop"]))


def test_a_hammer_that_is_taken_back_says_what_ends_the_day_now(db, clock):
    play = game_with(clock)
    vote(play, "Cas", "Ann", "Bert", "Dirk")
    assert "void it" in Leader(play).rules("retract")
    assert "The majority still stands" in play.latest_post.source
    assert REACHED in tally(play)
    vote(play, "Ann", "Eva")
    assert play.deaths == []
    vote(play, "Cas", "Bert")
    assert play.deaths == [("Cas", "hanged")]
    assert REACHED not in play.client(None).get(play.url("games:votes")).text


@pytest.mark.parametrize("colour", ["blue", "red"])
def test_a_name_in_colour_comes_back_with_a_button(db, clock, colour):
    play, text = game_with(clock), f"[color={colour}]Ann[/color]"
    page = play.client("Cas").post(play.game.thread.get_absolute_url() + "reply/", {"text": text}).text
    assert ("is no vote in this game" in page, "Send as my vote for Ann" in page) == (True, True)
    assert play.say("Cas", text, fields={"without_vote": "1"}).facts == "There is no vote in this post."
    press(play, "Cas", vote="cast:0", text=text)
    assert play.latest_post.facts == "Vote: Ann"
    assert play.say("Cas", text).facts == ""


@pytest.mark.parametrize("text", ["VOTE: Ann", "[color=blue]Ann[/color]", "[b]Unvote[/b]"])
def test_a_vote_in_the_thread_of_a_secret_ballot_is_marked_as_not_counted(db, clock, text):
    for play in (game_with(clock, {"ballot": "secret"}), Play(clock, "weerwolven", VILLAGE)):
        assert "This is not counted" in play.say("Cas", text).facts
        assert play.say("Cas", "Ann is quiet today").facts == ""


@pytest.mark.parametrize(
    ("options", "card", "lines"),
    [
        ({}, "town", (True, False)),
        ({}, DOUBLE, (True, True)),
        ({"closed": True}, "town", (True, True)),
        ({"ballot": "secret"}, "town", (False, False)),
    ],
)
def test_the_rules_tell_of_the_hammer_and_of_double_votes_only_where_there_can_be_any(db, clock, options, card, lines):
    play = game_with(clock, options, Cas=card)
    page = play.client(None).get(play.url("planning:rules")).text
    assert ("the day ends as soon as" in page, TWICE in page) == lines
