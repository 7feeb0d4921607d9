"""The table: people in one room, whose phones make small sounds at night. Some of the sounds are traces."""

from collections.abc import Sequence
from dataclasses import replace

from game_core.asks import Answered, Ask
from game_core.log_writer import LogWriter
from game_core.records import Event
from game_core.ruleset import Ruleset, Verb
from game_core.rulesets.table import day, night
from game_core.rulesets.table.bots import Reasoner, herd
from game_core.rulesets.table.events import EVENTS, NightFell, SoundMade, VictimShown
from game_core.rulesets.table.playback import sounded
from game_core.rulesets.table.roles import ROLES, VILLAGE, WOLF_ROLES, WOLVES, side_ahead
from game_core.rulesets.table.settings import OPTIONS
from game_core.rulesets.table.suggestions import suggested_deck
from game_core.setup import Setup
from game_core.state import State


class TableGame(Ruleset):
    id = "table"
    roles = ROLES
    sides = (VILLAGE, WOLVES)
    min_seats, max_seats, default_seats = 5, 20, 8
    options = OPTIONS
    verbs = (
        *map(Verb, ("vote", "eat", "inspect", "protect", "poison", "lay_trail")),
        Verb("heal", (0, 1)),
        *(Verb(remark, (count,)) for remark, count in day.REMARKS.items()),
    )
    bots = {"herd": herd, "simple": Reasoner()}
    events = EVENTS
    reasons = (
        "no_attack",
        "attacked",  # target
        "protected",  # by, target
        "healed",  # by, target
        "poisoned",  # by, target
    )

    def suggest(self, seats: int) -> tuple[str, ...]:
        return suggested_deck(seats)

    def won_at_deal(self, setup: Setup) -> str | None:
        return side_ahead(sum(map(setup.deck.count, WOLF_ROLES)), setup.seats)

    def begin(self, writer: LogWriter) -> None:
        pack = writer.state.holders(*WOLF_ROLES)
        writer.open_room(WOLVES, pack)
        writer.show_roles(pack, pack)
        night.begin(writer)

    def close(self, writer: LogWriter) -> None:
        step = writer.state.step.id
        if step == "talk":
            day.call_vote(writer)
        elif step in ("vote", "dawn"):
            ending, following = (day, night) if step == "vote" else (night, day)
            writer.publish_result()
            ending.resolve(writer)
            self._check_win(writer)
            if not writer.state.ended:
                following.begin(writer)
        else:
            night.close_stage(writer)

    def judge(self, state: State, ask: Ask, answer: Answered) -> Answered | None:
        """Return the answer without its final mark: at a table every answer can be changed."""
        return replace(answer, final=False) if answer.final else answer

    def after_removal(self, writer: LogWriter) -> None:
        self._check_win(writer)

    def _check_win(self, writer: LogWriter) -> None:
        state = writer.state
        if side := side_ahead(len(state.living(*WOLF_ROLES)), len(state.alive)):
            writer.end(side, self.members(state, side))

    def script_targets(self, state: State, ask: str, targets: tuple[int, ...]) -> tuple[int, ...]:
        shown = state.latest(VictimShown) if ask == "heal" and not targets else None
        return (shown.victim,) if shown and shown.victim is not None else targets

    def script_result(self, state: State, names: Sequence[str]) -> dict[str, object]:
        nights = [entry.phase for entry in state.entries if isinstance(entry.event, NightFell) and not entry.retracted]
        return {"sounds": [[_listed(made, names) for made in sounds_of(state, phase)] for phase in nights]}

    def describe(self, event: Event, names: Sequence[str]) -> str | None:
        if not isinstance(event, SoundMade):
            return None
        cue, kind = event.cue, event.kind.replace("_", " ")
        maker = "" if event.origin is None else f" of {names[event.origin]}"
        return f"The phone of {names[cue.seat]} plays {cue.sound} at {cue.second:.0f} s ({kind}{maker})."


def sounds_of(state: State, phase: int) -> list[SoundMade]:
    return list(sounded(state, phase).values())


def _listed(made: SoundMade, names: Sequence[str]) -> dict[str, object]:
    listed: dict[str, object] = {"sound": made.cue.sound, "player": names[made.cue.seat], "kind": made.kind}
    return listed if made.delay is None else listed | {"delay": made.delay}
