from werewolf.games.models import Game
from werewolf.rulebook import HouseRules


def test_a_mafia_leader_can_allow_typed_votes(leader):
    leader.announce("mafia", typed_votes="on")
    house = HouseRules.from_json(Game.objects.get().house_rules)
    assert (house.typed_votes, house.votes_in_colour) == (True, True)


def test_a_game_without_public_votes_has_no_such_option(leader):
    leader.announce("weerwolven", typed_votes="on")
    assert not HouseRules.from_json(Game.objects.get().house_rules).typed_votes
