"""One guest's screen. Everything on it about the game comes from that guest's own view."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from game_core import GameLog, Setup, View, commitment
from game_core.events import Replaced
from game_core.rulesets.table import settings
from game_core.rulesets.table.events import NoPhoneReady, Reseated
from game_core.rulesets.table.roles import WOLF_ROLES
from game_core.rulesets.table.room import since_nightfall
from werewolf.table import guests, lobby, recap, sentences
from werewolf.table.circle import Spot, seen_from
from werewolf.table.context import TableContext
from werewolf.table.cues import Sound, milliseconds, open_sounds
from werewolf.table.models import Guest, Table
from werewolf.table.questions import current, questions
from werewolf.table.words import ROLE_ABILITIES, ROLE_NAMES, SOUND_NAMES, TRACE_MEANINGS

Context = dict[str, Any]
DARK_STAGES = ("pack", "witch", "hush")


@dataclass(frozen=True)
class Screen:
    html: str
    sounds: list[Sound]
    deadline: datetime | None


@dataclass(frozen=True)
class Chair:
    guest: Guest
    spot: Spot
    is_dead: bool
    role: str | None  # only once the whole table knows it

    @property
    def role_name(self) -> str:
        return str(ROLE_NAMES[self.role]) if self.role else ""

    @property
    def is_wolf(self) -> bool:
        return self.role in WOLF_ROLES


def screen_of(table_id: str, guest_id: str) -> Screen | None:
    """Render a guest's screen, or return None if the guest or the table is gone."""
    table = Table.objects.filter(id=table_id).first()
    context = TableContext(table) if table else None
    me = next((guest for guest in context.guests if guest.id == guest_id), None) if context else None
    if context is None or me is None or me.has_left:
        return None
    view = context.view_of(me)
    setup = view.setup if view else lobby.planned_setup(context)
    variables = _common_variables(context, me, view) | _rules(setup)
    variables |= _in_game(context, me, view) if view else _in_lobby(context)
    html = render_to_string(f"table/stages/{variables['stage']}.html", variables).strip()
    return Screen(html, open_sounds(context.table, view), context.table.deadline)


def seat_labels(game: GameLog) -> list[str]:
    """Return what the hash of the deal calls the seats. Names will not do, since a seat can change hands."""
    return [str(seat + 1) for seat in range(game.state.setup.seats)]


def _common_variables(context: TableContext, me: Guest, view: View | None) -> Context:
    circle, now = context.circle, timezone.now()
    dead = view.dead if view else {}
    shown = view.roles if view and view.ended else {seat: death.role for seat, death in dead.items()}
    may_move = me.is_host and (view is None or context.table.is_rearranging)
    left_of = dict(zip(circle, circle[1:] + circle[:1], strict=True))
    return {
        "table": context.table,
        "me": me,
        "host": context.host,
        "chairs": [
            Chair(guest, spot, guest.seat in dead, None if guest.seat is None else shown.get(guest.seat))
            for guest, spot in seen_from(circle, me)
        ],
        "people": [
            (guest, guest.is_away(now), left_of.get(guest) if may_move and len(circle) > 2 else None)
            for guest in circle + [guest for guest in context.guests if guest.place is None]
        ],
        "may_move": may_move,
        "may_become_host": guests.may_become_host(context, me),
    }


def _rules(setup: Setup) -> Context:
    traces = settings.traces_in_play(setup)
    return {
        "has_sounds": setup.options["sounds"],
        "trace_rule": sentences.trace_rule(setup),
        "trace_details": sentences.trace_details(setup),
        "traces": [(trace.sound, SOUND_NAMES[trace.sound], TRACE_MEANINGS[trace.sound]) for trace in traces],
        "noises": [(sound, SOUND_NAMES[sound]) for sound in (*settings.noises(setup), "yawn")],
        "deck": [(role, ROLE_NAMES[role], ROLE_ABILITIES[role], setup.deck.count(role)) for role in ROLE_NAMES],
    }


def _in_lobby(context: TableContext) -> Context:
    return {
        "stage": "lobby",
        "start_problem": lobby.start_problem(context),
        "unseated": lobby.unseated(context),
        "order_mark": lobby.order_mark(context),
        "unchecked": [guest for guest in context.circle if not (guest.checked_sound or guest.is_bot)],
        "absentees": lobby.absentees(context),
        "has_room": len(context.circle) < lobby.RULES.max_seats,
        "is_small": len(context.circle) + len(lobby.unseated(context)) < lobby.RULES.min_seats,
    }


def _in_game(context: TableContext, me: Guest, view: View) -> Context:
    assert context.game is not None
    names, recent = context.names_in(view.phase.number), since_nightfall(view)
    variables: Context = {"count": view.phase.count, "hash": commitment(context.game, seat_labels(context.game))}
    if view.ended:
        return variables | {
            "stage": "end",
            "ending": view.ending,
            "has_won": me.seat in (view.winners or ()),
            "last": sentences.outcome(view, view.phase.number, names),
            "nights": recap.nights(view, context.names_in),
        }
    variables |= {
        "stage": "night" if view.step.id in DARK_STAGES else view.step.id,
        "is_running": True,
        "until": context.table.deadline and milliseconds(context.table.deadline),
        "is_alive": me.seat in view.alive,
        "last": sentences.outcome(view, view.phase.number - 1, context.names_in(view.phase.number - 1)),
        "was_silent": NoPhoneReady() in recent,
        "is_reseated": any(isinstance(event, Reseated) for event in recent),
        "is_newcomer": me.seat is not None and Replaced(me.seat) in recent,
        "is_hush": view.step.id == "hush",
        "notes": sentences.removals(view, names) + sentences.accusations(view, names),
        "changed_outputs": [guest for guest in context.circle if view.phase.count in guest.output_changes],
        "free_seats": guests.free_seats(context),
        "late_arrivals": guests.late_arrivals(context),
    }
    if view.role:
        variables |= {
            "role": view.role,
            "role_name": ROLE_NAMES[view.role],
            "ability": ROLE_ABILITIES[view.role],
            "card": sentences.card(view, names),
        }
    if asked := questions(view, context.players):
        index = current(len(asked), me.taps)
        variables |= {"question": asked[index], "index": index, "tapped": me.taps.get(str(index))}
    return variables
