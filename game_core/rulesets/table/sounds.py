"""Drawing a night's sounds: atmosphere at nightfall, and traces when the choices that leave them lock."""

from collections.abc import Iterable
from dataclasses import replace

from game_core.log import GameLog
from game_core.log_writer import LogWriter
from game_core.lots import Lots
from game_core.records import Record
from game_core.rulesets.table import playback, settings
from game_core.rulesets.table.events import Cue, Listened, NightFell, Overheard, PhonesReady, SoundMade
from game_core.rulesets.table.roles import TRACES, WOLF_TRACE, Trace
from game_core.rulesets.table.room import ready_phones
from game_core.rulesets.table.settings import Reach, number, window

NEIGHBOURS = Reach(1, 1)
# Lets the wind rise first, and gives the first cue time to reach its phone.
QUIET_START_SECONDS = 4


class NightSounds:
    """Draws and logs the sounds that follow a stage's close. With the sounds switched off, no phone is ready."""

    def __init__(self, writer: LogWriter) -> None:
        state = writer.state
        night = state.latest(NightFell)
        assert night is not None
        self.writer, self.state, self.setup, self.circle = writer, state, state.setup, night.circle
        self.lots = writer.lots.about("sounds")
        self.phones = ready_phones(state) if state.setup.options["sounds"] else ()

    def scatter_atmosphere(self) -> None:
        if not self.phones:
            return
        fewest, most = settings.between(self.setup, "fewest_noises", "most_noises")
        count = fewest + self.lots.below(most - fewest + 1, "noises")
        span = settings.stage_ends(self.setup)["hush"] - settings.LONGEST_SOUND_SECONDS - QUIET_START_SECONDS
        for share in range(count):
            lots = self.lots.about("noise", share)
            second = QUIET_START_SECONDS + span * (share + lots.fraction("when")) / count
            sound = lots.pick(settings.noises(self.setup), "sound")
            self._play(Cue(lots.pick(self.phones, "phone"), sound, round(second, 3)), "atmosphere")

    def leave_pack_traces(self) -> None:
        origins = self.state.living(*(role for role, trace in TRACES.items() if trace is WOLF_TRACE))
        for chance in (WOLF_TRACE.chance_option, "second_trace_chance"):
            lots = self.lots.about(chance)
            if not (origins and lots.happens(number(self.setup, chance))):
                return
            self._leave_near(lots.pick(origins, "origin"), lots)

    def leave_trace_of(self, seat: int) -> None:
        lots = self.lots.about("gift", seat)  # part of the draw: another word would change every seeded game
        if lots.happens(number(self.setup, TRACES[self.state.roles[seat]].chance_option)):
            self._leave_near(seat, lots)

    def phones_for_trail(self, target: int) -> list[int]:
        """Return the target's phone or, if that cannot play, those on which a howl of his could land."""
        return [target] if target in self.phones else self._phones_near(target, WOLF_TRACE)

    def lay_trail(self, layer: int, target: int) -> None:
        if phones := self.phones_for_trail(target):
            lots = self.lots.about("trail", layer)
            self._leave(WOLF_TRACE.sound, "false_trace", layer, lots.pick(phones, "phone"), lots)

    def draw_again(self, key: playback.CueKey, second: float) -> bool:
        """Move a trace to a ready phone that its rule allows. Return whether there was one."""
        made = playback.drawn(self.state, self.state.phase.number)[key]
        assert made.origin is not None
        if made.kind == "false_trace":
            phones = self.phones_for_trail(self.state.choices("lay_trail")[made.origin])
        else:
            phones = self._phones_near(made.origin, TRACES[self.state.roles[made.origin]])
        if phones:
            self.writer.game.append(playback.report_fate(key, playback.MOVED))
            cue = replace(made.cue, seat=self.lots.pick(phones, "moved", *key), second=round(second, 3))
            self._play(cue, made.kind, made.origin, made.delay)
        return bool(phones)

    def tell_listeners(self) -> None:
        for listener in self.state.living("listener") if self.setup.options["sounds"] else ():
            near = window(self.circle, listener, settings.earshot(self.setup))
            cues = [made.cue for made in playback.sounded(self.state, self.state.phase.number).values()]
            heard = any(cue.sound == WOLF_TRACE.sound and cue.seat in near for cue in cues)
            self.writer.tell([listener], Listened(listener, heard))

    def _phones_near(self, seat: int, trace: Trace) -> list[int]:
        return [near for near in window(self.circle, seat, settings.reach(self.setup, trace)) if near in self.phones]

    def _leave_near(self, origin: int, lots: Lots) -> None:
        trace = TRACES[self.state.roles[origin]]
        if phones := self._phones_near(origin, trace):
            self._leave(trace.sound, "trace", origin, lots.pick(phones, "phone"), lots)

    def _leave(self, sound: str, kind: str, origin: int, phone: int, lots: Lots) -> None:
        shortest, longest = settings.between(self.setup, "shortest_delay", "longest_delay")
        delay = round(shortest + (longest - shortest) * lots.fraction("delay"), 3)
        cue = Cue(phone, sound, round(settings.stage_ends(self.setup)[self.state.step.id] + delay, 3))
        self._play(cue, kind, origin, delay)
        neighbours = [seat for seat in window(self.circle, phone, NEIGHBOURS) if seat != phone]
        maskers = [seat for seat in neighbours if seat in self.phones]
        if sound == WOLF_TRACE.sound and maskers and lots.happens(number(self.setup, "mask_chance"), "mask"):
            masked = lots.pick(maskers, "mask", "phone")
            neighbours.remove(masked)
            self._play(Cue(masked, lots.pick(settings.noises(self.setup), "mask", "sound"), cue.second), "mask")
        if self.setup.options["overheard"]:
            self.writer.tell(neighbours, Overheard(phone, sound))

    def _play(self, cue: Cue, kind: str, origin: int | None = None, delay: float | None = None) -> None:
        self.writer.tell([cue.seat], cue)
        self.writer.note(SoundMade(cue, kind, origin, delay))


def move_trace(game: GameLog, key: playback.CueKey, ready: Iterable[int], second: float) -> list[Record]:
    """Return the records that move a trace to this second on a ready phone, or none if that cannot be done.

    The night is never made longer for it, which would tell that there is a trace.
    """
    if second > settings.stage_ends(game.state.setup)["hush"] - settings.LONGEST_SOUND_SECONDS / 2:
        return []
    writer = LogWriter(game)
    writer.note(PhonesReady(tuple(sorted(ready))))
    return writer.written if NightSounds(writer).draw_again(key, second) else []
