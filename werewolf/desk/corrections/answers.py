"""Entering and voiding answers, and striking misses. Only those who could see the answer hear of it."""

from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from game_core import LEADER, Ask, Choice
from werewolf.desk.corrections.correction import FOR_THOSE_CONCERNED, Correction, Plan, pick
from werewolf.desk.forecast import ForecastLine
from werewolf.desk.overview import phase_titles, question_key, unresolved_asks
from werewolf.games.answers.receipts import describe
from werewolf.games.context import GameContext

NOBODY = "nobody"


def target_options(context: GameContext, ask: Ask, seat: int) -> list[tuple[object, str]]:
    targets = [target for target in ask.targets if target != seat or ask.may_name_self or ask.centre]
    named: list[tuple[object, str]] = [(each, context.words.names([each], centre=ask.centre)) for each in targets]
    return [*named, (NOBODY, context.words.names([]))] if ask.may_be_empty else named


def entering(context: GameContext, seat: int, choice: Choice) -> str:
    text = _("The leader has entered a vote or action for {name} ({answer}).")
    return text.format(name=context.names[seat], answer=describe(context, choice))


def striking(context: GameContext, seat: int, phase: int) -> str:
    text = _("The leader has excused a round that {name} missed ({phase}).")
    return text.format(name=context.names[seat], phase=phase_titles(context)[phase])


class AnswerCorrection(Correction):
    who_reads_the_reason = FOR_THOSE_CONCERNED

    def questions(self) -> dict[str, tuple[int, Ask]]:
        asks = unresolved_asks(self.context)
        return {question_key(seat, ask.id): (seat, ask) for ask in asks for seat in ask.seats}

    def label(self, seat: int, ask: Ask) -> str:
        words = self.context.words
        return f"{words.name(seat)} · {words.ask(ask).label}" + (f": {words.targets(ask.answer)}" if ask.answer else "")


class EnterAnswer(AnswerCorrection):
    route, title = "enter_answer", gettext_lazy("Enter a vote or action")

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        questions = self.questions()
        options = [(key, self.label(*question)) for key, question in questions.items()]
        fields: dict[str, forms.Field] = {"question": pick(_("Whose vote or action"), options)}
        if sent.get("question") in questions:
            seat, ask = questions[str(sent["question"])]
            for place in range(1, ask.count + 1):
                label = str(self.context.words.ask(ask).label) + (f" ({place})" if ask.count > 1 else "")
                fields[f"target_{place}"] = pick(label, target_options(self.context, ask, seat))
            if ask.public and self.context.house.votes_in_colour:
                fields["final"] = forms.BooleanField(label=_("This vote is final."), required=False)
        return fields

    def plan(self) -> Plan:
        context, chosen = self.context, self.cleaned_data
        seat, ask = self.questions()[chosen["question"]]
        named = [chosen[f"target_{place}"] for place in range(1, ask.count + 1)]
        choice = Choice(ask.id, tuple(int(each) for each in named if each != NOBODY))
        records = game_core.enter_answer(context.log, seat, *choice, final=chosen.get("final", False))
        plan = self.move(entering(context, seat, choice), records, seat=seat)
        if ask.answer is None:
            return plan
        warning = _("This replaces the current choice: {answer}.").format(answer=context.words.targets(ask.answer))
        return replace(plan, warning=warning)


class VoidAnswer(AnswerCorrection):
    route, title = "void_answer", gettext_lazy("Void a vote or action")

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        options = [(key, self.label(seat, ask)) for key, (seat, ask) in self.questions().items() if ask.answer]
        return {"question": pick(_("Whose vote or action"), options)}

    def plan(self) -> Plan:
        seat, ask = self.questions()[self.cleaned_data["question"]]
        records = game_core.void_answer(self.context.log, seat, ask.id)
        summary = _("The leader has voided a vote or action ({answer}).").format(answer=self.label(seat, ask))
        return self.move(summary, records, ForecastLine(_("It does not count as a missed round.")), seat=seat)


class StrikeMiss(Correction):
    route, title = "strike_miss", gettext_lazy("Excuse a missed round")
    who_reads_the_reason = FOR_THOSE_CONCERNED

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        """Whether misses can be struck: also after the game, whose cards have then taken effect."""
        return context.game.started_at is not None and context.house.misses_for_red_card is not None

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        names, titles = self.context.names, phase_titles(self.context)
        misses = sorted(self.context.view(LEADER).misses.items())
        options = [(f"{seat}:{each}", f"{names[seat]} · {titles[each]}") for seat, phases in misses for each in phases]
        return {"miss": pick(_("Which missed round"), options)}

    def plan(self) -> Plan:
        seat, phase = map(int, self.cleaned_data["miss"].split(":"))
        records = game_core.strike_miss(self.context.log, seat, phase)
        cards = ForecastLine(_("Any warning or red card that came from it is taken back."))
        return self.move(striking(self.context, seat, phase), records, cards, seat=seat)
