"""What the replay shows, on its page and in the file that holds the whole game."""

from typing import Any

import game_core
from forum.access import Reader, may_read
from forum.models import Thread
from game_core import Verdict, Viewer
from game_core.events import PhaseBegan
from werewolf.archive.cast import cast_of
from werewolf.archive.chapters import chapters_of
from werewolf.archive.finished import FinishedGame
from werewolf.games.rooms import room_name


def replay_of(village: FinishedGame, viewer: Viewer) -> dict[str, Any]:
    game, final, words, cast = village.game, village.view(), village.words, cast_of(village)
    phases = {began.phase.number: words.phase(began.phase) for began in final.events(PhaseBegan)}
    winners = [part for part in cast if part.won]
    verdict = final.latest(Verdict)
    return {
        "game": game,
        "ruleset": village.rulebook.name,
        "victory": words.victory(final.winning_side),
        "why": village.rulebook.reasons[verdict.row] if verdict else "",
        "leaders": village.leaders,
        "is_corrected": village.is_corrected,
        "winners": winners,
        "others": [part for part in cast if not part.won],
        "cast": cast,
        "chapters": chapters_of(village, viewer),
        "rulings": [(phases.get(each.phase, ""), each) for each in game.rulings.select_related("leader")],
        "seed": final.seed,
        "faults": game_core.verify(proof_of(village), game.commitment),
    }


def proof_of(village: FinishedGame) -> dict[str, Any]:
    return game_core.proof(village.log, village.game.dealt_names)


def opened_rooms(village: FinishedGame, reader: Reader) -> list[tuple[str, Thread]]:
    """The teams' rooms that this reader can enter, each with its name."""
    rooms = village.game.rooms.filter(may_read(reader, "thread__"), key__in=village.view().teams)
    return [(room_name(village, room.key), room.thread) for room in rooms.select_related("thread").order_by("key")]
