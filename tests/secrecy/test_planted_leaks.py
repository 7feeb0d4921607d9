"""The comparison can fail: each of these leaks is planted in the site, and must be found."""

import logging

import pytest
from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.http import Http404
from django.utils.safestring import mark_safe

from forum import access
from forum.policy import Policy, ThreadPage, policies
from game_core import LEADER
from game_core.events import Retracted
from moderation import reports
from tests.secrecy import games, interrupted_games
from tests.secrecy.comparing import THE_LOG, Comparison
from tests.secrecy.questions import get
from tests.secrecy.twin import LEAVER, MODERATOR, NEWCOMER, OUTSIDER, SEER, SPECTATOR, STAFF, VILLAGER
from werewolf.games.conduct import house_rules
from werewolf.games.context import GameContext
from werewolf.games.models import Game

pytestmark = pytest.mark.secrecy

ANNA = 1  # Her seat. She has another role in each twin, and another account.


def by_role(context):
    return sorted(context.seated, key=lambda player: context.view(LEADER).roles[player.seat])


LEAKS = {
    "role": lambda context: context.view(LEADER).roles[ANNA],
    "counter": lambda context: len(context.log.records),
    "ordering": lambda context: [player.persona.name for player in by_role(context)],
    "link": lambda context: by_role(context)[-1].persona_id,  # A random id, but one that the page has given a name.
    "timing": lambda context: context.game.log.last().at,
    "seed": lambda context: context.log.state.seed,
    "alias": lambda context: context.accounts[ANNA].language,
    "mail": lambda context: send_mail("News", context.view(LEADER).roles[ANNA], None, ["vera@example.org"]),
}


class Leaky(Policy):
    def extend_page(self, request, thread, posts):
        context = GameContext(Game.objects.get(is_practice=False))
        leak = LEAKS.get(request.GET["leak"])
        return ThreadPage(panel=[mark_safe(f"<!-- {leak(context)} -->")] if leak else [])


def seat_of(context, user):
    return next((player for player in context.players if player.persona.account_id == user.pk), None)


def has_a_night_ability(context, user):
    player = context.player_of(user)
    return player and any(ask.id == "inspect" for ask in context.view(player.seat).asks)


# Each shows Anna's role, but only to one kind of viewer or at one kind of moment.
OCCASIONS = {
    "ability": has_a_night_ability,
    "outsider": lambda context, user: not seat_of(context, user),
    "staff": lambda context, user: user.is_superuser and not seat_of(context, user),
    "spectator": lambda context, user: context.game.watchers.filter(account=user).exists(),
    "replaced": lambda context, user: seat_of(context, user) and not context.player_of(user),
    "replacement": lambda context, user: context.player_of(user) and user.username not in context.game.dealt_names,
    "hold": lambda context, user: context.game.clock == Game.Clock.HELD,
    "retraction": lambda context, user: any(isinstance(each.event, Retracted) for each in context.log.records),
}


class LeakyOnOccasion(Policy):
    def extend_page(self, request, thread, posts):
        context = GameContext(Game.objects.get(is_practice=False))
        role = LEAKS["role"](context)
        logging.getLogger("werewolf.games").warning("Anna is a %s", role)
        request.GET.get("peek")
        leaks = [f"<!-- {name}: {role} -->" for name, applies in OCCASIONS.items() if applies(context, request.user)]
        return ThreadPage(panel=[mark_safe("".join(leaks))])


@pytest.fixture
def plant(settings):
    def planted(policy):
        settings.FORUM_POLICIES = [*settings.FORUM_POLICIES, f"{__name__}.{policy.__name__}"]
        policies.cache_clear()

    yield planted
    policies.cache_clear()


@pytest.fixture
def leaky_site(plant, monkeypatch):
    guard = access.require_reader

    def forbids_openly(user, thread):
        try:
            guard(user, thread)
        except Http404:
            raise PermissionDenied from None

    monkeypatch.setattr(access, "require_reader", forbids_openly)
    plant(Leaky)


def test_each_planted_leak_is_found_and_nothing_else(db, clock, leaky_site):
    questions = {"forum:thread": [get(f"leak={name}") for name in ("none", *LEAKS)], "forum:history": [get()]}
    leaks = Comparison(clock, games.anonymous, moments=1, viewers=[VILLAGER], questions=questions).leaks
    headings = [leak.splitlines()[0] for leak in leaks]
    for name in LEAKS:
        assert f"Vera, the first night: GET forum:thread leak={name} differs" in headings
    assert "Vera, the first night: GET forum:history plotting is unlike a missing one" in headings
    assert not [heading for heading in headings if "leak=none" in heading]


def test_a_leak_to_one_viewer_at_one_moment_or_in_the_log_is_found(db, clock, plant):
    plant(LeakyOnOccasion)
    questions = {"forum:thread": [get("page=last")]}
    comparison = Comparison(clock, interrupted_games.stepping_in, questions=questions, probers=())

    def caught(name):
        return {leak.partition(":")[0] for leak in comparison.leaks if f"<!-- {name}:" in leak}

    assert caught("ability") == {f"{SEER}, a retraction"}
    assert caught("replaced") == {f"{LEAVER}, a replacement"}
    assert caught("replacement") == {f"{NEWCOMER}, a replacement"}
    assert f"{OUTSIDER}, a hold" in caught("outsider")
    assert {each.partition(",")[0] for each in caught("staff")} == {STAFF}
    assert {each.partition(",")[0] for each in caught("spectator")} == {SPECTATOR}
    assert {each.partition(", ")[2] for each in caught("hold")} == {"a hold"}
    assert f"{OUTSIDER}, a retraction" in caught("retraction")
    assert any(leak.startswith(THE_LOG) and "Anna is a wolf" in leak for leak in comparison.leaks)
    assert ("forum:thread", "peek") in comparison.unsent_parameters


def test_a_dead_players_signature_and_an_unsealed_conversation_are_found(db, clock, monkeypatch):
    monkeypatch.setattr(house_rules, "check_profile_change", lambda user: None)
    monkeypatch.setattr(reports, "seals_for", lambda *args, **options: {})
    questions = {"forum:thread": [get("page=last")], "moderation:dashboard": [get()]}
    leaks = Comparison(clock, interrupted_games.the_dead_know, viewers=[MODERATOR], questions=questions).leaks
    assert any("GET forum:thread" in leak and "Anna is the wolf" in leak for leak in leaks)
    assert any("GET moderation:dashboard differs" in leak for leak in leaks)
