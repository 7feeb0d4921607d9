"""What a player taps in a stage. Everyone gets questions of the same shape, and most of them change nothing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import View, answer
from game_core.rulesets.table.events import VictimShown
from werewolf.table.context import TableContext
from werewolf.table.models import Guest
from werewolf.table.stages import require_moment

NOBODY = "nobody"


@dataclass(frozen=True)
class Question:
    prompt: str
    note: str
    targets: tuple[int, ...]
    ask: str | None = None  # None for an idle question
    may_pass: bool = False
    is_yes_or_no: bool = False  # yes names its one target


def questions(view: View, players: Mapping[int, Guest]) -> list[Question]:
    if view.ended or view.seat not in view.alive:
        return []
    asking = QuestionBuilder(view, players)
    if view.step.id == "vote":
        return [asking.vote()]
    if view.step.id == "witch":
        return [asking.heal(), asking.poison()]
    if view.step.id == "pack":
        has_trail = "trail_layer" in view.setup.deck and view.setup.options["sounds"]
        return [asking.trail(), asking.ability()] if has_trail else [asking.ability()]
    return []


class QuestionBuilder:
    def __init__(self, view: View, players: Mapping[int, Guest]) -> None:
        assert view.seat is not None
        self.view, self.players, self.seat = view, players, view.seat
        self.asks = {ask.id: ask.targets for ask in view.asks}

    def _real(self, ask: str, prompt: str, note: str, *, may_pass: bool = False) -> Question | None:
        return Question(prompt, note, self.asks[ask], ask, may_pass) if ask in self.asks else None

    def _idle(self, prompt: str, *, may_pass: bool = False) -> Question:
        return Question(prompt, self._idle_note(), self.view.others(self.seat), None, may_pass)

    def _idle_note(self) -> str:
        return _("This changes nothing. Tap anyway, so that nobody stands out.")

    def vote(self) -> Question:
        note = _("The votes are shown together when the time is up.")
        return Question(_("Who should hang?"), note, self.asks["vote"], "vote", may_pass=True)

    def ability(self) -> Question:
        return (
            self._real("eat", _("Who should the pack eat tonight?"), self._packs_choice())
            or self._real("inspect", _("Who do you want to look at tonight?"), _("Your card at dawn has the answer."))
            or self._real("protect", _("Who do you protect tonight?"), _("The pack cannot eat the one you tap."))
            or self._idle(_("Who do you suspect most tonight?"))
        )

    def _packs_choice(self) -> str:
        counts = Counter(self.view.choices("eat").values()).most_common()
        if not counts:
            return _("No wolf has chosen yet. The most taps decide.")
        choices = ", ".join(f"{self.players[seat].name} ({count})" for seat, count in counts)
        return _("The pack's taps so far: %(choices)s") % {"choices": choices}

    def trail(self) -> Question:
        prompt, note = _("On whose phone do you lay your false trail?"), _("You can do this once in the game.")
        idle = self._idle(_("Who has been too quiet so far?"), may_pass=True)
        return self._real("lay_trail", prompt, note, may_pass=True) or idle

    def heal(self) -> Question:
        shown = self.view.events(VictimShown, phase=self.view.phase.number)
        prompt, note = _("Do you think the village will win?"), self._idle_note()
        if shown and shown[0].victim is None:
            prompt = _("The pack has chosen nobody tonight.")
        elif shown and shown[0].victim is not None:
            prompt = _("The pack has chosen %(name)s.") % {"name": self.players[shown[0].victim].name}
        if "heal" in self.asks:
            note = _("Do you use your healing potion? You have only one.")
            return Question(prompt, note, self.asks["heal"], "heal", may_pass=True, is_yes_or_no=True)
        return Question(prompt, note, (self.seat,), may_pass=True, is_yes_or_no=True)

    def poison(self) -> Question:
        real = self._real(
            "poison", _("Who do you poison tonight?"), _("You can do this once in the game."), may_pass=True
        )
        return real or self._idle(_("Who do you trust most tonight?"), may_pass=True)


def current(count: int, taps: Mapping[str, str]) -> int:
    """The question on the screen: the one just gone back to, the first without a tap, or else the last."""
    return 0 if "back" in taps else next((index for index in range(count) if str(index) not in taps), count - 1)


def tap(context: TableContext, guest: Guest, moment: str, index: str, choice: str) -> None:
    require_moment(context, moment)
    game, view = context.running_game, context.view_of(guest)
    assert view is not None
    question = {str(number): each for number, each in enumerate(questions(view, context.players))}.get(index)
    if question is None or guest.seat is None:
        raise NotAllowed(_("You have nothing to choose now."))
    choices = {str(seat): [seat] for seat in question.targets if seat in view.alive}
    if question.may_pass:
        choices[NOBODY] = []
    if choice not in choices:
        raise NotAllowed(_("You cannot choose that player."))
    context.only_for = [guest]
    if guest.taps.get(index) != choice and question.ask:
        records = answer(game, guest.seat, question.ask, choices[choice], step=game.state.step.serial)
        context.write(records)
        context.only_for = [other for seat, other in context.players.items() if records[0].is_for(seat)]
    guest.taps = {key: value for key, value in guest.taps.items() if key != "back"} | {index: choice}


def go_back(context: TableContext, guest: Guest, moment: str) -> None:
    require_moment(context, moment)
    context.only_for = [guest]
    guest.taps = guest.taps | {"back": ""}
