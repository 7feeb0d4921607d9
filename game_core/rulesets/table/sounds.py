"""Drawing a night's sounds: atmosphere at nightfall, and traces when the choices that leave them lock."""

from game_core.log_writer import LogWriter
from game_core.lots import Lots
from game_core.rulesets.table import settings
from game_core.rulesets.table.events import Cue, Listened, NightFell, Overheard, SoundMade
from game_core.rulesets.table.roles import TRACES, WOLF_TRACE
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

    def lay_trail(self, layer: int, phone: int) -> None:
        if phone in self.phones:
            self._leave(WOLF_TRACE.sound, "false_trace", layer, phone, self.lots.about("trail", layer))

    def tell_listeners(self) -> None:
        for listener in self.state.living("listener") if self.setup.options["sounds"] else ():
            near = window(self.circle, listener, settings.earshot(self.setup))
            cues = self.state.events(Cue, phase=self.state.phase.number)
            heard = any(cue.sound == WOLF_TRACE.sound and cue.seat in near for cue in cues)
            self.writer.tell([listener], Listened(listener, heard))

    def _leave_near(self, origin: int, lots: Lots) -> None:
        trace = TRACES[self.state.roles[origin]]
        near = window(self.circle, origin, settings.reach(self.setup, trace))
        if phones := [seat for seat in near if seat in self.phones]:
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
