from dataclasses import replace

import pytest

from forum.policy import NotAllowed
from tests.play import Play
from werewolf.games.conduct.house_rules import check_profile_change
from werewolf.games.models import Game
from werewolf.rulebook import RULEBOOKS, HouseRules

pytestmark = pytest.mark.django_db
ROLES = {"Anna": "mafioso", **dict.fromkeys(("Bert", "Cas", "Dirk", "Eva"), "citizen")}
USUAL = RULEBOOKS["mafia"].usual_house_rules


def test_a_game_keeps_its_house_rules_when_the_usual_ones_change(clock, monkeypatch):
    play = Play(clock, "mafia", ROLES)
    monkeypatch.setitem(RULEBOOKS, "mafia", replace(RULEBOOKS["mafia"], usual_house_rules=HouseRules()))
    assert play.context.house == USUAL
    with pytest.raises(NotAllowed, match="cannot change your name"):
        check_profile_change(play.users["Anna"])


def test_a_game_can_differ_from_its_ruleset_in_one_house_rule(clock):
    play = Play(clock, "mafia", ROLES, house_rules={"locks_names": False})
    assert play.context.house == replace(USUAL, locks_names=False)
    check_profile_change(play.users["Anna"])


def test_a_house_rule_that_is_newer_than_the_game_has_its_default(clock):
    play = Play(clock, "mafia", ROLES)
    Game.objects.update(house_rules={"votes_in_colour": True})
    assert play.context.house == HouseRules(votes_in_colour=True)
