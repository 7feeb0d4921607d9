"""What a bot can work out from its own view: where sounds came from, and whom the table's talk points at."""

from collections import Counter
from functools import lru_cache

from game_core.asks import Answered
from game_core.rulesets.table.day import HOWLS
from game_core.rulesets.table.events import Cue, Listened, NightFell, Overheard
from game_core.rulesets.table.roles import TRACES, WOLF_ROLES, WOLF_TRACE
from game_core.rulesets.table.settings import Reach, earshot, reach, traces_in_play, window
from game_core.views import View

Seats = tuple[int, ...]
# How many wolves' worth of doubt a report leaves: a little always, and more while a trail layer may have lied.
DOUBT, DOUBT_OF_TRAILS = 0.05, 0.3


class Clues:
    """Collects the sounds and remarks in one bot's view.

    One pass over a view. A sound is kept with its night's circle, since the seats close up as players die.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self.circle: Seats = ()
        self.sounds: list[tuple[Seats, int, str]] = []  # circle, phone, sound
        self.remarks: list[tuple[Seats, Answered]] = []
        self.wolf_came_near = False
        for entry in view.entries:
            event = entry.event
            # By type and not by `match`: a simulation spends much of its time in this loop.
            if type(event) is Answered:
                if event.public:
                    self.remarks.append((self.circle, event))
            elif type(event) is NightFell:
                self.circle = event.circle
            elif type(event) is Cue or type(event) is Overheard:
                self.sounds.append((self.circle, event.seat, event.sound))
            elif type(event) is Listened:
                self.wolf_came_near = event.wolf_came_near

    def last_nights_howls(self, seat: int) -> list[str]:
        phones = [phone for circle, phone, sound in self.sounds if circle is self.circle and sound == WOLF_TRACE.sound]
        return [remark for remark in HOWLS if phones and _phone_meant(self.circle, seat, remark) in phones]

    def named(self, remark: str) -> set[int]:
        return {said.targets[0] for _, said in self.remarks if said.ask == remark}

    def known_seers(self) -> list[int]:
        return [said.seat for _, said in self.remarks if said.ask == "accuse" and said.seat not in self.view.dead]

    def ability_suspects(self) -> Counter[int]:
        """A point for each owl, clink or bubble that a seat could have left, and most for the seer's."""
        view = self.view
        points: Counter[int] = Counter()
        dead_roles = [death.role for death in view.deaths]
        for role, trace in TRACES.items():
            heard = [(circle, phone) for circle, phone, sound in self.sounds if sound == trace.sound]
            is_gone = dead_roles.count(role) >= view.setup.deck.count(role)
            if heard and not (trace is WOLF_TRACE or is_gone) and trace in traces_in_play(view.setup):
                for circle, phone in heard:
                    near = window(circle, phone, reach(view.setup, trace))
                    points.update(dict.fromkeys(near, 3 if role == "seer" else 1))
        return points

    def suspicion(self) -> dict[int, float]:
        """How much likelier the talk makes each living player a wolf. It is the same for everyone at the table."""
        view = self.view
        hanged_wolves = frozenset(death.seat for death in view.deaths if death.role in WOLF_ROLES)
        wolves_left = sum(map(view.setup.deck.count, WOLF_ROLES)) - len(hanged_wolves)
        doubt = DOUBT_OF_TRAILS if "trail_layer" in view.setup.deck else DOUBT
        odds = dict(_weighed(self._reported_windows(), view.alive, hanged_wolves, wolves_left, doubt))
        odds.update(dict.fromkeys(odds.keys() & self.named("accuse"), float("inf")))
        odds.update(dict.fromkeys(odds.keys() & {*self.named("vouch"), *self.known_seers()}, 0))
        return odds

    def _reported_windows(self) -> tuple[Seats, ...]:
        """The seats among which each reported sound puts a wolf. Three who heard one sound make one clue."""
        setup = self.view.setup
        howls = [(circle, said) for circle, said in self.remarks if said.ask in HOWLS]
        phones = dict.fromkeys([(circle, _phone_meant(circle, said.seat, said.ask)) for circle, said in howls])
        windows = [window(circle, phone, reach(setup).reversed()) for circle, phone in phones]
        for circle, said in self.remarks:
            if said.ask == "heard_nearby" and all(circle != night for night, _ in phones):
                seats = earshot(setup).clockwise + reach(setup).clockwise
                windows.append(window(circle, said.seat, Reach(seats, seats)))
        return tuple(windows)


def _phone_meant(circle: Seats, speaker: int, remark: str) -> int:
    return circle[(circle.index(speaker) + HOWLS[remark]) % len(circle)]


@lru_cache(maxsize=16)
def _weighed(
    windows: tuple[Seats, ...], alive: Seats, dead_wolves: frozenset[int], wolves_left: int, doubt: float
) -> dict[int, float]:
    """Bayes' rule, a clue at a time. A phone sounds in proportion to the wolves near it, so a clue multiplies a
    seat's odds by (1 + others) / others, where `others` is the wolves to be expected in the rest of its window.
    A wolf who has since been unmasked there explains most of it away."""
    odds = dict.fromkeys(alive, 1.0)
    for near in windows:
        share = wolves_left / sum(odds.values())
        chances = {seat: min(1, odds[seat] * share) for seat in near if seat in odds}
        expected = sum(chances.values()) + len(dead_wolves.intersection(near)) + doubt
        for seat, chance in chances.items():
            others = expected - chance
            odds[seat] *= (1 + others) / others
    return {seat: round(value, 6) for seat, value in odds.items()}
