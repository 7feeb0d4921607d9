"""Two games that differ only in what a viewer may not know give that viewer the same output."""

from functools import partial

import pytest

from tests.secrecy import games, interrupted_games
from tests.secrecy.comparing import Comparison
from tests.secrecy.questions import AT_A_GLANCE, ELSEWHERE, IN_FULL, NO_PAGE
from tests.secrecy.routes import named_routes
from tests.secrecy.twin import GUESTS, LEAVER, MODERATOR, NEWCOMER, OUTSIDER, SEER, STAFF, VIEWERS, VILLAGER, VISITOR

pytestmark = pytest.mark.secrecy

WALKED = AT_A_GLANCE.keys() | IN_FULL.keys()


def test_every_route_is_walked():
    routes = {name for name in named_routes() if name.partition(":")[0] not in ELSEWHERE}
    assert routes == WALKED, "Say in questions.py what a viewer asks of each route."


def assert_alike(comparison, viewers=VIEWERS):
    assert not comparison.leaks, "\n\n".join(comparison.leaks[:20])
    # Twins that are the same, or a walk that meets only closed doors, would pass too.
    assert all(quiet != busy for quiet, busy in zip(*comparison.desks, strict=True))
    squares = [each for each in comparison.seen if each.sighting.label == "GET forum:thread page=last"]
    assert {each.viewer for each in squares} == set(viewers)
    for moment, viewer, game_thread in squares:
        assert moment.landmark in game_thread.text, f"{viewer} did not see {moment.name}"


def test_weerwolven(db, clock):
    comparison = Comparison(clock, games.weerwolven)
    assert_alike(comparison)
    assert WALKED - {each.sighting.route for each in comparison.seen if each.sighting.status == 200} <= NO_PAGE
    assert comparison.probers == set(VIEWERS)
    assert not comparison.unsent_parameters, "A view reads these. Send each of them in questions.py."
    mail = {viewer: sighting.text for _moment, viewer, sighting in comparison.seen if sighting.route == "mail"}
    assert all(kind in mail["Vera"] for kind in ("Your role", "A new story", "You were mentioned", "Pushed at"))
    assert "Announced: **Full moon**" in mail["Visitor"]
    assert "until the shot is decided" in mail["Visitor"]  # The last night's result.


@pytest.mark.parametrize("game", [games.mafia, games.one_night, games.closed_deck])
def test_the_other_rulesets(db, clock, game):
    """Who may open which thread or post does not depend on the ruleset, so nobody tries the hidden ones again."""
    assert_alike(Comparison(clock, game, probers=()))


def test_an_anonymous_game(db, clock):
    assert_alike(Comparison(clock, games.anonymous, probers=[MODERATOR]))


@pytest.mark.parametrize("is_anonymous", [False, True])
def test_prods_absences_and_a_cap_on_posts(db, clock, is_anonymous):
    comparison = Comparison(clock, partial(games.idlers, is_anonymous=is_anonymous), probers=())
    assert_alike(comparison, (VILLAGER, MODERATOR, VISITOR))
    mail = [each.sighting.text for each in comparison.seen if each.sighting.route == "mail"]
    assert any("You have not posted for a while" in text for text in mail)


def test_a_wolf_learns_nothing_of_gifts_or_ballots(db, clock):
    assert_alike(Comparison(clock, games.the_pack), viewers=("Wim", "Dirk"))


def test_a_hold_a_retraction_and_replacements(db, clock):
    comparison = Comparison(clock, interrupted_games.stepping_in, probers=[LEAVER, *GUESTS])
    assert_alike(comparison, viewers=(SEER, LEAVER, *GUESTS))
    assert "ValueError" in comparison.logged


def test_a_replacement_under_an_alias(db, clock):
    assert_alike(Comparison(clock, interrupted_games.masks_change_hands), (VILLAGER, NEWCOMER, OUTSIDER, STAFF))


def test_the_dead_who_see_the_roles_cannot_pass_them_on(db, clock):
    assert_alike(
        Comparison(clock, interrupted_games.the_dead_know, probers=[OUTSIDER]), (VILLAGER, MODERATOR, OUTSIDER)
    )
