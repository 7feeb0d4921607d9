"""A plan is a game's announced fields. This starts one, announces it, changes it, and keeps it for next time."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from forum.actions import own_persona
from forum.models import Board
from forum.policy import NotAllowed
from game_core import RULESETS
from werewolf.accounts.models import User
from werewolf.games.models import Game, Series, Story
from werewolf.games.signup import announcing
from werewolf.planning.models import SavedSetup
from werewolf.rulebook import RULEBOOKS

MOST_SAVED = 50
_KEPT = (
    *("title", "setting", "language", "ruleset", "seat_count", "deck", "options", "role_names", "custom_roles"),
    *("allows_editing", "allows_reactions"),
    *("is_anonymous", "aliases", "dead_see_roles", "story_wait_minutes", "house_rules"),
    *("hold_if_late_minutes", "hold_if_missing_percent", "hold_if_missing_at_least", "hold_hours"),
    *("board_id", "series_id", "counted_roles", "cards_to_drop"),
    *("slots", "possible_roles", "side_names", "flavour"),
)


def usual_game(leader: User, ruleset: str) -> Game:
    """Returns an unsaved game as its community plays it, in the leader's language and zone."""
    rules, schedule = RULESETS[ruleset], RULEBOOKS[ruleset].schedule
    return Game(
        ruleset=ruleset,
        board=Board.objects.filter(staff_only=False).first(),
        language=leader.language,
        seat_count=rules.default_seats,
        deck=list(rules.suggest(rules.default_seats)),
        calendar=replace(schedule, zone=leader.time_zone).to_json(),
    )


@transaction.atomic
def announce(leader: User, ruleset: str, plan: Mapping[str, Any], stories: Mapping[str, str]) -> Game:
    game = announcing.announce(leader, Game(ruleset=ruleset, **_with_series(plan)))
    author = own_persona(leader)
    Story.objects.bulk_create(Story(game=game, outcome=key, text=text, author=author) for key, text in stories.items())
    return game


@transaction.atomic
def amend(game: Game, plan: Mapping[str, Any]) -> None:
    announcing.amend(game.pk, _with_series(plan))


def _with_series(plan: Mapping[str, Any]) -> dict[str, Any]:
    """Saves the plan's series, if it has only been named so far."""
    series = plan.get("series")
    if series is None or not series._state.adding:
        return dict(plan)
    return {**plan, "series": Series.objects.get_or_create(name=series.name)[0]}


@transaction.atomic
def save_plan(owner: User, ruleset: str, plan: Mapping[str, Any], stories: Mapping[str, str]) -> None:
    """Keeps a plan under its title, without announcing it."""
    game = Game(ruleset=ruleset, **_with_series(plan))
    save_setup(owner, game.title, game)
    if stories:
        owner.saved_setups.filter(name=game.title).update(stories=stories)


@transaction.atomic
def save_setup(owner: User, name: str, game: Game) -> None:
    """Replaces his setup of that name. What belongs to this one game stays behind: its dates, and stories for one
    particular round."""
    if owner.saved_setups.exclude(name=name).count() >= MOST_SAVED:
        raise NotAllowed(_("You can keep {limit} setups. Delete one first.").format(limit=MOST_SAVED))
    plan = {field: getattr(game, field) for field in _KEPT} | {"calendar": {**game.calendar, "dates_off": []}}
    stories = dict(game.stories.filter(phase=None).values_list("outcome", "text"))
    SavedSetup.objects.update_or_create(owner=owner, name=name, defaults={"plan": plan, "stories": stories})
