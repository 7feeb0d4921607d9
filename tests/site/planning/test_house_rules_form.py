import pytest
from django.urls import reverse

from forum.actions.starting import start_topic
from forum.policy import NotAllowed
from tests.play import Play, member
from tests.site.desk.leader import text_of
from werewolf.games.models import Game
from werewolf.rulebook import RULEBOOKS, HouseRules

CHOSEN = {
    "idlers": "replace",
    "prod_after_hours": 36,
    "hours_after_prod": 6,
    "post_cap": 50,
    "cap_lifted_minutes": 90,
    "night_ban": True,
    "own_rules": "Be <b>kind</b>.\nNo codes.",
}


def house():
    return HouseRules.from_json(Game.objects.get().house_rules)


def rules_page(leader):
    return leader.client.get(reverse("planning:rules", args=[Game.objects.get().pk]))


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_an_untouched_form_keeps_the_communitys_own_values(leader, ruleset):
    leader.announce(ruleset)
    assert house() == RULEBOOKS[ruleset].usual_house_rules
    assert "prod" not in text_of(rules_page(leader))


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_what_the_leader_chooses_is_on_the_rules_page_and_outlasts_a_change_of_title(leader, ruleset):
    leader.announce(ruleset, **CHOSEN)
    leader.send(reverse("planning:edit", args=[Game.objects.get().pk]), title="New moon")
    assert Game.objects.get().title == "New moon"
    assert house().to_json().items() >= CHOSEN.items()
    page = rules_page(leader)
    for words in ("(36 hours), you get a prod", "(6 hours more), the leader", "at most 50", "lifted 90 minutes"):
        assert words in text_of(page)
    assert "At night the living do not post" in text_of(page)
    assert "Be &lt;b&gt;kind&lt;/b&gt;.<br>No codes." in page.text


def test_mafia_can_do_without_its_night_ban_and_its_eliminations(leader):
    leader.announce("mafia", night_ban=False, option_idlers="stay")
    page = text_of(rules_page(leader))
    assert not house().night_ban
    assert "Nobody is eliminated at dusk" in page
    assert "At night the living" not in page
    assert "eliminated as well" not in page


def test_cards_for_missed_rounds_can_be_turned_off_and_on_again(leader):
    leader.announce("weerwolven", misses="nothing")
    assert (house().misses_for_warning, house().misses_for_red_card) == (None, None)
    leader.send(reverse("planning:edit", args=[Game.objects.get().pk]), misses="cards")
    assert house() == RULEBOOKS["weerwolven"].usual_house_rules


@pytest.mark.parametrize("typed", [{"post_cap": 0}, {"prod_after_hours": "a day"}, {"idlers": "hang"}])
def test_a_value_that_will_not_do_comes_back_with_all_that_was_typed(leader, typed):
    page = leader.announce("mafia", own_rules="No codes", **typed).text
    assert not Game.objects.exists()
    assert "errorlist" in page
    assert "No codes" in page


def test_any_ruleset_can_have_the_night_ban(db, clock):
    roles = {"Anna": "mafia"} | dict.fromkeys(["Bert", "Cas", "Dina", "Eef"], "town")
    play = Play(clock, "composed", roles, options={"start": "night"}, house_rules={"night_ban": True})
    with pytest.raises(NotAllowed, match="It is night"):
        start_topic(member("Cas"), play.game.board, "Awake", "Anyone?")
