"""Plays one night of a setup through the real rules, and words what happens and why. Nothing is stored."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from game_core import Ask, GameLog, Refusal, Setup, answer, close_step, deal
from game_core.rulesets.composed import Action, night_so_far, skip_to_night
from game_core.setup import OptionValue
from werewolf.games.models import Game
from werewolf.rulebook import Wording
from werewolf.rulebook.rulesets.composed.problems import FAILURES
from werewolf.rulebook.rulesets.composed.results import result

NIGHTS = range(1, 13)
_SEED = "0" * 64
_OPTIONS: dict[str, OptionValue] = {"start": "night", "late_step": True, "review": True}


class Outcome(NamedTuple):
    title: str
    lines: list[str]


class Sandbox(forms.Form):
    """One field for each target of each ask. The witch's come second, as they depend on the others' answers."""

    def __init__(self, game: Game, deck: Sequence[str], night: int, data: Mapping[str, str]) -> None:
        super().__init__(data, label_suffix="")
        names = [f"{capfirst(Wording(game).role(card))} #{seat}" for seat, card in enumerate(deck, 1)]
        self.words = Wording(game, names)
        self.questions: dict[int, list[forms.BoundField]] = {}
        self.refusals: list[str] = []
        setup = Setup(game.ruleset, len(deck), tuple(deck), _OPTIONS)
        self.log = GameLog(deal(setup, _SEED, fixed=dict(enumerate(deck))))
        if night > 1 and not self.log.state.ended:
            self.log = skip_to_night(self.log, night)
        for _step in ("night", "late"):
            for ask in list(self.log.state.asked.values()):
                for seat in ask.seats:
                    self._put(ask, seat)
            self._close()

    def _close(self) -> None:
        if not self.log.state.ended:
            self.log = self.log.extended(close_step(self.log))

    def _put(self, ask: Ask, seat: int) -> None:
        label = str(self.words.ask(ask).label)
        # A field's name holds the card, so that an answer never passes to another card that gets this seat.
        card = self.log.state.dealt[seat].replace(" ", ".")
        names = [f"{seat}.{card}.{ask.id}.{place}" for place in range(ask.count or 1)]
        targets = [target for target in ask.targets if target != seat or ask.may_name_self]
        choices = {str(target): self.words.name(target) for target in targets}
        for place, name in enumerate(names, 1):
            self.fields[name] = (
                forms.ChoiceField(label=f"{label} {place}" if ask.count > 1 else label, choices={"": "—", **choices})
                if ask.count
                else forms.BooleanField(label=label)
            )
            self.fields[name].required = False
        sent = [value for name in names if (value := self.data.get(name))]
        try:
            if sent:
                chosen = [int(value) for value in sent if value in choices] if ask.count else []
                self.log = self.log.extended(answer(self.log, seat, ask.id, chosen, step=self.log.state.step.serial))
        except Refusal as error:
            self.refusals.append(f"{self.words.name(seat)} — {label}: {self.words.refusal(error)}")
        self.questions.setdefault(seat, []).extend(self[name] for name in names)

    def players(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(self.words.name(seat), questions) for seat, questions in sorted(self.questions.items())]

    def outcomes(self) -> list[Outcome]:
        """Returns the actions, the reasons, the dawn and the private results; nothing if nobody acts."""
        words, before = self.words, self.log
        if before.state.ended or not (night := night_so_far(before.state)).actions:
            return []
        dawn = before.extended(close_step(before)).state
        deaths = [
            words.rulebook.causes[death.cause].sentence.format(name=words.name(seat))
            for seat, death in dawn.dead.items()
            if seat not in before.state.dead
        ]
        results = [f"{words.name(told.seat)} — {result(words, told)}" for told in night.results]
        outcomes = [
            Outcome(_("At dawn"), deaths or [_("Nobody dies.")]),
            Outcome(_("Private results"), results),
            Outcome(_("Why"), [words.sentence(reason) for reason in night.reasons]),
            Outcome(_("Each action"), [self._fate(action) for action in night.actions]),
        ]
        return [outcome for outcome in outcomes if outcome.lines]

    def _fate(self, action: Action) -> str:
        words = self.words
        parts = [words.ask(action.ask).record.format(name=words.name(action.seat), names=words.names(action.sent))]
        if action.targets != action.sent:
            parts.append(_("It is moved to: {names}.").format(names=words.names(action.targets)))
        return " ".join([*parts, str(FAILURES[action.failure]) if action.failure else _("It goes through.")])
