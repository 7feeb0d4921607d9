"""What the replay shows, on its page and in the file that holds the whole game."""

from typing import Any

import game_core
from forum.access import Reader, may_read
from forum.models import Thread
from game_core import Verdict, Viewer
from game_core.events import PhaseBegan
from werewolf.archive.finished import FinishedGame
from werewolf.archive.phases import replay_phases
from werewolf.archive.seats import seat_histories
from werewolf.games.results.narration import winning_sides
from werewolf.games.threads.rooms import ONLOOKERS, room_name


def replay_of(context: FinishedGame, viewer: Viewer) -> dict[str, Any]:
    game, final, words, seats = context.game, context.view(), context.words, seat_histories(context)
    phases = {began.phase.number: words.phase(began.phase) for began in final.events(PhaseBegan)}
    winners = [history for history in seats if history.won]
    verdict = final.latest(Verdict)
    return {
        "game": game,
        "ruleset": context.rulebook.name,
        "victory": " ".join(map(words.victory, winning_sides(final) or [final.winning_side])),
        "why": context.rulebook.reasons[verdict.row] if verdict else "",
        "leaders": context.leaders,
        "is_corrected": context.is_corrected,
        "winners": winners,
        "others": [history for history in seats if not history.won],
        "seats": seats,
        "phases": replay_phases(context, viewer),
        "rulings": [(phases.get(each.phase, ""), each) for each in game.rulings.select_related("leader")],
        "seed": final.seed,
        "by_hand": [(game.dealt_names[seat], words.role(card)) for seat, card in final.setup.seated],
        "faults": game_core.verify(proof_of(context), game.commitment),
    }


def proof_of(context: FinishedGame) -> dict[str, Any]:
    return game_core.proof(context.log, context.game.dealt_names)


def opened_rooms(context: FinishedGame, reader: Reader) -> list[tuple[str, Thread]]:
    """The teams' rooms that this reader can enter, each with its name."""
    rooms = context.game.rooms.filter(may_read(reader, "thread__")).exclude(key__in=ONLOOKERS)
    return [(room_name(context, room.key), room.thread) for room in rooms.select_related("thread").order_by("key")]
