import pytest
from django.urls import reverse

from tests.factories import BoardFactory
from tests.play import Play, announce, member
from werewolf.games.models import Signup
from werewolf.rulebook import RULEBOOKS, Schedule

pytestmark = pytest.mark.django_db
SMALL = ["wolf", "hunter", *["villager"] * 4]
TOWN = ["mafioso", *["citizen"] * 4]


def rules_of(game):
    return reverse("planning:rules", args=[game.pk])


def test_the_page_holds_this_games_roles_and_times_and_no_others(client):
    calendar = Schedule(gap_minutes=20, shot_minutes=180).to_json()
    game = announce("weerwolven", SMALL, role_names={"wolf": "vampire"}, calendar=calendar)
    page = client.get(rules_of(game)).text
    assert all(words in page for words in ("Vampire", "(20 minutes)", "(3 hours)", "500 characters", "20:30"))
    assert not any(words in page for words in ("Cupid", "witch", "At night the living"))


def test_the_page_follows_the_options_and_the_options(client):
    usual = client.get(rules_of(announce("mafia", TOWN))).text
    unusual = announce("mafia", TOWN, options={"parity": True}, is_anonymous=True, aliases=list("ABCDE"))
    page = client.get(rules_of(unusual)).text
    for words in ("when it outnumbers", "At night the living", "name or signature"):
        assert (words in usual, words in page) == (True, False)
    assert ("as soon as it equals" in usual, "as soon as it equals" in page) == (False, True)


def test_it_is_in_the_readers_language_not_the_games(client_of):
    game = announce("weerwolven", SMALL, language="de")
    assert "De hangronde" in client_of(member("Anna", language="nl")).get(rules_of(game)).text


def test_a_player_says_that_he_has_read_the_rules(time_machine):
    play = Play(time_machine, "weerwolven", dict(zip("ABCDEF", SMALL, strict=True)))
    assert "the leader can see that" in play.client("A").post(rules_of(play.game), follow=True).text
    assert [each.account.username for each in Signup.objects.filter(has_read_rules=True)] == ["A"]


def test_a_game_on_a_members_board_has_no_rules_for_a_visitor(client):
    game = announce("mafia", TOWN, board=BoardFactory(members_only=True))
    assert client.get(rules_of(game)).status_code == 404


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_a_rulesets_own_page_has_every_role(client, ruleset):
    page = client.get(reverse("planning:rulesets", args=[ruleset])).text
    assert all(role.glyph in page for role in RULEBOOKS[ruleset].roles.values())
