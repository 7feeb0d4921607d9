import csv

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from tests.play import Play

CAST = {"Ann": "mafia", "Bert": "town cop", "Cas": "town", "Dirk": "town"}


def replay(play):
    assert play.game.is_over
    return BeautifulSoup(play.client("Cas").get(reverse("archive:replay", args=[play.game.pk])).text, "html.parser")


def hang_ann(play):
    for name in ("Bert", "Cas", "Dirk"):
        play.say(name, "VOTE: Ann")


def test_the_replay_says_who_got_a_card_by_hand(db, clock):
    play = Play(clock, "composed", CAST, seated=list(map(list, enumerate(CAST.values()))))
    hang_ann(play)
    deal = replay(play).select_one("#deal")
    assert "except those that the leader assigned by hand" in deal.text
    assert [item.text for item in deal.select("li")][:2] == ["Ann: mafia goon", "Bert: town cop"]


def test_unvotes_stand_among_the_votes_and_changed_choices_are_folded_away(db, clock):
    play = Play(clock, "composed", CAST | {"Eva": "town"}, options={"start": "night"})
    play.answer(Bert="Cas")
    play.finish_phase(Bert="Ann", Ann="Eva")
    play.say("Cas", "VOTE: Dirk")
    play.say("Cas", "UNVOTE")
    hang_ann(play)
    page = replay(play)
    assert not [each for each in page.select("ul.lines") if "changed later" in each.text or "takes back" in each.text]
    assert "Bert chooses Cas" in page.select_one("#phase-1 ol.lines").text
    assert "Cas takes back their vote" in page.select("#phase-2 ol.lines li")[1].text


@pytest.mark.parametrize("is_secret", [False, True])
def test_the_table_of_votes_says_which_ones_stood_at_the_count(db, clock, is_secret):
    play = Play(clock, "composed", CAST | {"Eva": "town"}, options={"ballot": "secret" if is_secret else "public"})
    vote = play.write if is_secret else play.say
    for name, text in [("Ann", "Vote: Cas"), ("Ann", "Unvote"), ("Cas", "Vote: Dirk"), ("Eva", "Vote: Bert")]:
        vote(name, text)
    for name in ("Bert", "Cas", "Dirk"):
        vote(name, "Vote: Ann")
    while not play.game.is_over:
        play.reach_deadline()
    rows = csv.DictReader(play.client("Cas").get(reverse("archive:votes", args=[play.game.pk])).text.splitlines())
    assert [row["Counted"] for row in rows] == ["no", "no", "yes", "yes", "yes", "yes"]
