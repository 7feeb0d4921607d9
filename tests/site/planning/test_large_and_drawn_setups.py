"""Setups beyond the small open one: many seats, draws, late nights and roles of one's own."""

import pytest
from django.urls import reverse

from tests.play import member
from werewolf.games.dealing import seating, starting
from werewolf.games.dealing.short_deck import deck_for
from werewolf.games.models import Game
from werewolf.games.signup import signups
from werewolf.planning.rulesets.composed.sandbox import Sandbox


def test_the_opening_post_leaves_the_chances_of_a_draw_to_the_rules_page(leader):
    leader.announce("composed", role_list="Mafia Goon\n3x VT\nDraw 1 (3): Town Cop\nDraw 1: Town Doctor")
    game = Game.objects.get()
    for name in "ABCDE":
        signups.sign_up(game.pk, member(name * 3), "join")
    seating.deal(game.pk)
    facts = starting.start(game.pk).game.thread.posts.earliest("number").facts
    assert "1 more drawn at random (see the rules" in facts
    rules = leader.client.get(f"/game/{game.pk}/rules/").text
    assert ("(75%)" in rules, "(25%)" in rules) == (True, True)


@pytest.mark.parametrize(
    ("ruleset", "typed", "card"),
    [("composed", {"role_list": "3x Mafia Goon\n21x VT"}, "town"), ("mafia", {"seat_count": "24"}, "citizen")],
)
def test_a_large_game_can_do_without_more_than_six_players(leader, ruleset, typed, card):
    leader.announce(ruleset, **typed)
    url = reverse("planning:edit", args=[Game.objects.get().pk])
    assert "drop_12" in leader.form(url)
    leader.send(url, **{f"drop_{number}": card for number in range(1, 10)})
    leader.send(url)
    assert len(deck_for(Game.objects.get(), 15)) == 15


@pytest.mark.parametrize(("night", "seats"), [(1, [0, 2, 3]), (4, [0]), (5, [0, 1, 2])])
def test_the_sandbox_plays_a_late_night(night, seats):
    deck = ["mafia", "town night-5 cop", "town odd-night doctor", "town cupid", "town"]
    sandbox = Sandbox(Game(ruleset="composed"), deck, night, {"0.mafia.kill.0": "4"})
    assert sorted(sandbox.questions) == seats
    assert "#5 was killed" in sandbox.outcomes()[0].lines[0]


@pytest.mark.parametrize(("copies", "is_reviewed"), [("1", True), ("0", False)])
def test_a_role_of_ones_own_brings_the_review_to_mafia(leader, copies, is_reviewed):
    leader.announce("mafia", custom_1_name="Vigilante", custom_1_copies=copies)
    assert Game.objects.get().options["review"] is is_reviewed
