"""A player who believes that they have voted either has, or is told otherwise."""

import pytest

from tests.play import Play
from tests.site.desk.leader import Leader
from tests.site.games.test_struck_and_covered_votes import send
from werewolf.games.reading import read_colour_vote, read_vote
from werewolf.games.reading.spoken_votes import read_spoken_vote

NAMES = ["Ann", "Bert", "Cas", "Dirk", "Eef"]


@pytest.fixture
def play(db, clock):
    return Play(clock, "composed", dict.fromkeys(NAMES, "town") | {"Ann": "mafia"})


@pytest.mark.parametrize(
    "text",
    [
        "Ik stem op Cas",
        "Ok, dan stem ik op Cas.",
        "Hello.\n\nI vote for Cas because of post 12.\n\nBye",
        "Enough. I'm voting Cas",
        "My vote goes to Cas",
        "Ich stimme für Cas",
        "Ich wähle Cas!",
        "Voting Cas",
        "I'll vote Cas",
        "I change my vote to Cas",
        "Ik verander mijn stem naar Cas",
        "Ich ändere meine Stimme auf Cas",
        "Zmieniam głos na Cas",
        "Ja głosuję na Cas",
        "I vote Dirk. No, wait.\nI vote Cas",
    ],
)
def test_a_vote_in_a_sentence_is_heard(text):
    assert read_spoken_vote(text, NAMES, sender="Bert", language="en").candidates == ("Cas",)


@pytest.mark.parametrize(
    "text",
    [
        "Dirk, vote Cas please",
        "If that is a lie, I vote Cas",
        "Ik stem niet op Cas",
        "Ik stem morgen op Cas",
        "Ich stimme Cas zu",
        "Ich stimme mit Cas überein",
        "Ik stem in met Cas",
        "Ik stem misschien op Cas",
        "I vote with Cas",
        "I'll vote Cas if that is a lie",
        "Voting Cas was a mistake",
        "Why would I vote Cas?",
        "[quote]I vote Cas[/quote] Why?",
        "I vote with my heart",
    ],
)
def test_talk_about_voting_is_not(text):
    assert read_spoken_vote(text, NAMES, sender="Bert", language="en") is None


def test_it_is_asked_back_until_that_vote_stands(play):
    page = send(play, "Ik stem op Cas")
    assert ("sounds like a vote" in page, "Send as my vote for Cas" in page) == (True, True)
    send(play, "Ik stem op Cas", vote=f"cast:{play.player('Cas').seat}")
    assert play.latest_post.facts == "Vote: Cas"
    assert play.say("Bert", "As I said. I vote Cas").facts == ""


def test_a_vote_can_be_withdrawn_in_words_and_one_for_nobody_is_asked_back(play):
    play.say("Bert", "Vote: Cas")
    for talk in ("Should I withdraw my vote?", "I withdraw my vote if Cas claims", "If Cas claims, I unvote"):
        assert not play.say("Bert", talk).is_vote
    assert play.say("Bert", "Fair enough. I withdraw my vote.").facts == "Unvote"
    assert "sounds like a vote" in send(play, "I vote nobody")


def test_in_mafia_it_is_asked_back_unless_that_vote_stands(mafia):
    play = mafia(NAMES[1:], Ann="mafioso", options={"start": "day"})
    assert "Send as my vote for Cas" in send(play, "Ich stimme für Cas")
    send(play, "Ich stimme für Cas", without_vote=1)
    assert (play.latest_post.source, play.latest_post.is_vote) == ("Ich stimme für Cas", False)
    play.say("Bert", "[color=blue]Cas[/color]")
    assert play.say("Bert", "Ich stimme für Cas").facts == ""
    assert "Send as my final vote for Dirk" in send(play, "Ich wähle jetzt Dirk")


def test_a_bold_vote_counts_though_it_touches_a_word():
    assert read_vote("morning all[b]Vote: Cas[/b]", NAMES, sender="Bert", language="en").target == "Cas"
    assert read_vote("un[b]vote: Cas[/b]", NAMES, sender="Bert", language="en").kind == "unvote"
    assert read_vote("I de[b]vote[/b] Cas a song", NAMES, sender="Bert", language="en") is None


@pytest.mark.parametrize("typed", ["", "My last word"])
def test_a_button_vote_that_came_too_late_leaves_only_what_was_typed(play, typed):
    for voter in ("Ann", "Cas", "Eef"):
        play.say(voter, "Vote: Dirk")
    assert "does not count" in send(play, typed, vote="cast", vote_for=play.player("Cas").seat)
    play.reach_deadline()
    page = play.page("Bert")
    assert typed in page
    assert "[b]Vote: Cas" not in page


def test_whoever_had_a_vote_voided_is_asked_again(play):
    question = str(play.context.rulebook.asks["vote"].question)
    play.say("Bert", "Vote: Cas")
    assert question not in play.client("Bert").get("/").text
    Leader(play).rules("void_answer", question=f"{play.player('Bert').seat}:vote")
    assert question in play.client("Bert").get("/").text


@pytest.mark.parametrize("lead_in", ["- ", "-" * 60 + " "])
def test_a_coloured_name_in_a_list_of_players_is_no_plain_vote(lead_in):
    assert read_colour_vote("Hm.\n[color=red]Cas[/color]", NAMES).is_plain
    assert not read_colour_vote(f"{lead_in}Dirk\n[color=red]Cas[/color]", NAMES).is_plain
