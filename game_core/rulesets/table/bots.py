"""The table's bots. `herd` is the textbook model; `simple` uses its ability, the sounds and what others say."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from game_core.asks import Ask
from game_core.bots import choice_for
from game_core.lots import Lots
from game_core.ruleset import Choice
from game_core.rulesets.table.clues import Clues
from game_core.rulesets.table.roles import WOLF_ROLES, WOLVES
from game_core.rulesets.table.settings import reach, window
from game_core.views import View


def herd(view: View, lots: Lots) -> Iterator[Choice]:
    for ask in view.asks:
        if ask.id == "eat":
            yield Choice("eat", (lots.pick(ask.targets, "eat"),))
        elif ask.id == "vote":
            drawn = lots.pick(view.alive, "vote")
            yield Choice("vote", (drawn if drawn != view.seat else ask.targets[0],))


@dataclass(frozen=True)
class Reasoner:
    """Plays the `simple` bot. Either side can be made deaf, to measure what hearing is worth to it."""

    village_hears: bool = True
    wolves_hear: bool = True

    def __call__(self, view: View, lots: Lots) -> Iterator[Choice]:
        is_wolf = view.role in WOLF_ROLES
        if view.step.id == "talk" and is_wolf:
            return iter(())  # Any sound that he could claim to have heard would point at himself too.
        clues = Clues(view)
        if not (self.wolves_hear if is_wolf else self.village_hears):
            clues.sounds, clues.wolf_came_near = [], False
        player = SimpleBot(view, clues, lots)
        return player.talk() if view.step.id == "talk" else player.answer()


class SimpleBot:
    def __init__(self, view: View, clues: Clues, lots: Lots) -> None:
        assert view.seat is not None
        self.view, self.clues, self.lots, self.seat = view, clues, lots, view.seat
        self.pack = view.teams.get(WOLVES, ())
        self.visions = {fact.subject: fact.fact for fact in view.learned if not fact.is_role}

    def talk(self) -> Iterator[Choice]:
        for remark in self.clues.last_nights_howls(self.seat):
            yield Choice(remark, ())
        if self.clues.wolf_came_near:
            yield Choice("heard_nearby", ())
        living = {seat: fact for seat, fact in self.visions.items() if seat in self.view.alive}
        # The seer stays hidden until she has a wolf to show for it.
        if "wolf" in living.values() or self.seat in self.clues.known_seers():
            for seat, fact in living.items():
                yield Choice("accuse" if fact == "wolf" else "vouch", (seat,))

    def answer(self) -> Iterator[Choice]:
        choosers = {
            "vote": self._vote,
            "eat": self._eat,
            "inspect": self._inspect,
            "protect": self._protect,
            "lay_trail": self._lay_trail,
            "heal": self._heal,
            "poison": self._poison,
        }
        for ask in self.view.asks:
            if len(ask.targets) >= ask.count and (target := choosers.get(ask.id, self._anyone)(ask)) is not None:
                yield choice_for(ask, target, self.lots)

    def _anyone(self, ask: Ask) -> int | None:
        return self.lots.pick(ask.targets, ask.id, self.seat) if ask.targets else None

    def _best(self, seats: Sequence[int], scores: Mapping[int, float], purpose: str) -> int:
        """Pick the highest score. Ties fall by a lot that all bots share, so that equal scores give equal choices."""
        most = max([scores[seat] for seat in seats])
        return self.lots.pick([seat for seat in seats if scores[seat] == most], purpose)

    def _vote(self, ask: Ask) -> int:
        suspicion = self.clues.suspicion()
        suspect = self._best(self.view.alive, suspicion, "vote")
        if suspect != self.seat and suspect not in self.pack and self.visions.get(suspect) != "innocent":
            return suspect
        others = [seat for seat in ask.targets if seat not in self.pack and self.visions.get(seat) != "innocent"]
        return self._best(others or ask.targets, suspicion, "vote")

    def _eat(self, ask: Ask) -> int | None:
        """Pick the pack's victim. A wolf with no lead of his own follows the pack, or waits for one who has."""
        if seers := self.clues.known_seers():
            return seers[0]
        leads = self.clues.ability_suspects()
        best_lead = max(leads[seat] for seat in ask.targets)
        pack_wants = Counter(target for wolf, target in self.view.choices("eat").items() if wolf != self.seat)
        for target, _ in pack_wants.most_common():
            if leads[target] == best_lead:
                return target
        if best_lead or self.seat == max(self.view.rooms[WOLVES]):
            return self._best(ask.targets, leads, "eat")
        return None

    def _inspect(self, ask: Ask) -> int:
        unknown = [seat for seat in ask.targets if seat not in self.visions]
        return self._best(unknown or ask.targets, self.clues.suspicion(), "inspect")

    def _protect(self, ask: Ask) -> int:
        seers = [seer for seer in self.clues.known_seers() if seer != self.seat]
        return seers[0] if seers else self._best(ask.targets, self.clues.ability_suspects(), "protect")

    def _lay_trail(self, ask: Ask) -> int | None:
        towards_origin = reach(self.view.setup).reversed()
        pack = set(self.pack)
        far = [seat for seat in ask.targets if pack.isdisjoint(window(self.clues.circle, seat, towards_origin))]
        return self.lots.pick(far, "trail", self.seat) if far else None

    def _heal(self, ask: Ask) -> int:
        return ask.targets[0]

    def _poison(self, ask: Ask) -> int | None:
        """Pick a wolf whom the seer has named, or the likeliest one when the village is about to lose anyway."""
        view = self.view
        wolves = sum(map(view.setup.deck.count, WOLF_ROLES)) - sum(death.role in WOLF_ROLES for death in view.deaths)
        suspect = self._best(ask.targets, self.clues.suspicion(), "poison")
        return suspect if suspect in self.clues.named("accuse") or len(view.alive) <= 2 * wolves + 1 else None
