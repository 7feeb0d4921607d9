"""The facts that stand around a game's threads, taken from the reader's own view."""

from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum.models import Thread
from game_core import LEADER, RULESETS, Viewer
from werewolf.accounts.models import User
from werewolf.games import ballots, clock, rooms, telling
from werewolf.games.keepers import Part
from werewolf.games.models import Game, Player, Room
from werewolf.games.pages.tally import tally_of
from werewolf.games.reminders import open_questions
from werewolf.games.village import Village

Context = dict[str, Any]


def banner(village: Village, thread: Thread, part: Part) -> Context:
    game, public, words = village.game, village.view(), village.words
    return {
        "game": game,
        "ruleset": village.rulebook.name,
        "heading": game.title if part is Part.SQUARE else thread.title,
        "is_square": part is Part.SQUARE,
        "is_day": public.phase.is_day and not game.is_over,
        "phase": words.phase(public.phase),
        "step": "" if public.step.pace in ("day", "night") else words.step(public.step),
        "victory": words.victory(public.winning_side) if public.ended else "",
    }


def panel(village: Village, user: User | AnonymousUser, thread: Thread, part: Part) -> Context:
    game, public, player = village.game, village.view(), village.player_of(user)
    is_leader = village.is_led_by(user)
    context: Context = {
        "game": game,
        "user": user,
        "part": part,
        "is_leader": is_leader,
        "has_tally": village.house.votes_in_colour,
        "seat": seat_card(village, player) if player and not game.is_over else None,
        "rooms": _rooms(village, player, is_leader) if game.is_over or is_leader else (),
        "may_watch": user.is_authenticated and not (player or is_leader) and game.status == Game.Status.RUNNING,
    }
    if part is not Part.SEAT:
        context |= roster(village, LEADER if _shows_all_roles(village, thread, part) else public.viewer)
    if part is Part.SQUARE and public.phase.public_ballot and game.status == Game.Status.RUNNING:
        context["tally"] = tally_of(village, public)
    return context


def roster(village: Village, viewer: Viewer) -> Context:
    seen, words = village.view(viewer), village.words
    living, dead = [], []
    for player in village.seated:
        role = seen.known_roles.get(player.seat)
        entry = {
            "persona": player.persona_id,
            "name": player.persona.name,
            "role": words.role(role, seen.dealt.get(player.seat)) if role else "",
            "is_bot": player.persona.kind == player.persona.Kind.BOT,
            "won": player.seat in (seen.winners or ()),
        }
        if death := seen.dead.get(player.seat):
            dead.append(entry | {"cause": words.cause(death.cause), "order": list(seen.dead).index(player.seat)})
        else:
            living.append(entry)
    return {"living": living, "dead": sorted(dead, key=lambda entry: entry["order"])}


def seat_card(village: Village, player: Player) -> Context:
    seen, words = village.view(player.seat), village.words
    role, is_running = seen.role or "", village.game.status == Game.Status.RUNNING
    return {
        "player": player,
        "is_alive": player.seat in seen.alive,
        "glyph": words.glyph(role),
        "role": capfirst(words.role(role, seen.dealt_role)),
        "side": words.side(RULESETS[village.game.ruleset].side_of_role(seen.setup, role)),
        "description": words.role_description(role),
        "known": telling.what_is_known(village, seen),
        "answers": [words.receipt(ask, ask.answer.targets) for ask in seen.asks or seen.late_asks if ask.answer],
        "owed": owed_by(village, player),
        "has_orders": bool(seen.orders) and is_running,
        "misses": len(seen.misses.get(player.seat, ())),
        "rooms": _rooms(village, player, is_leader=False) if seen.rooms or player.stage == Player.Stage.GONE else (),
    }


def owed_by(village: Village, player: Player) -> list[tuple[str, str | None]]:
    """Each question that waits for this player, with the thread in which he answers it."""
    if not clock.takes_answers(village):
        return []
    seen, owed = village.view(player.seat), []
    for ask in open_questions(seen):
        # This line is not covered, so it names only the question that everyone is asked.
        is_ballot = ask.id == seen.phase.ballot
        question = str(village.rulebook.asks[ask.id].question) if is_ballot else _("A question is waiting for you")
        owed.append((question, village.game.thread_id if ask.public else player.thread_id))
    return list(dict.fromkeys(owed))


def picker(village: Village, player: Player) -> Context:
    seen, words, game = village.view(player.seat), village.words, village.game
    if not clock.takes_answers(village):
        return {}
    questions = [
        {
            "ask": ask,
            "words": words.ask(ask),
            "options": [(target, words.names([target], centre=ask.centre)) for target in ask.targets],
            "chosen": ask.answer.targets if ask.answer else (),
            "standing": words.receipt(ask, ask.answer.targets) if ask.answer else "",
        }
        for ask in seen.asks
        if not ask.public
    ]
    asked = {ask.id for ask in seen.asks}
    suggestions = [choice for choice in ballots.open_suggestions(village, player) if choice.ask in asked]
    return {
        "game": game,
        "step": seen.step.serial,
        "questions": questions,
        "suggestions": [(choice, ballots.describe(village, choice)) for choice in suggestions],
    }


def _rooms(village: Village, player: Player | None, is_leader: bool) -> list[tuple[str, str]]:
    """The rooms that this reader can enter, each as its thread and its name."""
    game = village.game
    if is_leader:
        keys = {*village.view(LEADER).rooms, *rooms.ONLOOKERS}
    else:
        keys = set(village.view(player.seat).rooms if player else village.view().rooms)
        if player and player.stage == Player.Stage.GONE:
            keys |= set(rooms.ONLOOKERS if game.dead_see_roles else [Room.GRAVEYARD])
    found = game.rooms.filter(key__in=keys).order_by("key").values_list("thread", "key")
    return [(thread_id, rooms.room_name(village, key)) for thread_id, key in found]


def _shows_all_roles(village: Village, thread: Thread, part: Part) -> bool:
    """In the rooms of the dead and the spectators, if the leader chose so. Only their members get this far."""
    game = village.game
    return (
        part is Part.ROOM and game.dead_see_roles and game.rooms.filter(thread=thread, key__in=rooms.ONLOOKERS).exists()
    )
