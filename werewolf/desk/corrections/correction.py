"""What all corrections share: a few choices, their consequences to look at first, and a reason."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import game_core
from forum import actions as forum
from forum.markup import clean_text
from forum.models import Persona
from forum.policy import NotAllowed
from game_core import PUBLIC, Record
from werewolf.accounts.models import User
from werewolf.desk.forecast import ForecastLine, lines_of
from werewolf.desk.rulings import LONGEST_REASON, log_ruling
from werewolf.games.answers import private_messages
from werewolf.games.context import GameContext, lock_game
from werewolf.games.models import Game
from werewolf.games.results import progress
from werewolf.rulebook.terms import Text

FOR_EVERYONE = gettext_lazy("Everyone can read it at once, so give nothing away.")
FOR_THOSE_CONCERNED = gettext_lazy("The players involved read it now, and everyone else when the game has ended.")


@dataclass(frozen=True)
class Plan:
    summary: str
    carry_out: Callable[[Persona, str], None]  # With the leader and his reason.
    consequences: Sequence[ForecastLine]
    warning: str = ""
    seat: int | None = None
    is_public: bool = False  # Its records are, and so the reason is, whatever is usual for this correction.


class Correction(forms.Form):
    """The form for one kind of correction.

    It counts as filled in only once every choice has been sent, so a link can make some of them.
    """

    route: ClassVar[str]
    title: ClassVar[Text]
    who_reads_the_reason: ClassVar[Text] = FOR_EVERYONE
    is_grave: ClassVar[bool] = False

    def __init__(self, context: GameContext, sent: QueryDict) -> None:
        self.context, self.game = context, context.game
        fields = self.choices(sent)
        is_complete = all(name in sent for name, field in fields.items() if field.required)
        super().__init__(sent if is_complete else None, initial=sent.dict())
        self.fields = fields

    @classmethod
    def is_possible(cls, context: GameContext) -> bool:
        return context.game.status == Game.Status.RUNNING

    def choices(self, sent: QueryDict) -> dict[str, forms.Field]:
        return {}

    def plan(self) -> Plan:
        """Works out what the correction would do.

        Writes nothing. Raises a refusal, the forum's or the rules', if it cannot be done.
        """
        raise NotImplementedError

    def clean(self) -> dict[str, Any]:
        try:
            if not self.errors:
                self.planned = self.plan()
        except game_core.Refusal as refusal:
            raise forms.ValidationError(self.context.words.refusal(refusal)) from refusal
        except NotAllowed as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return self.cleaned_data

    @property
    def fingerprint(self) -> str:
        return self.fingerprint_of(self.planned)

    def fingerprint_of(self, plan: Plan) -> str:
        """A hash of all that the leader was shown. A vote that changes none of it does not send him back."""
        game = self.game
        moment = (game.status, game.clock, game.deadline, self.context.view().step.serial, game.rulings.count())
        return sha256(repr((moment, plan.summary, plan.consequences, plan.warning)).encode()).hexdigest()

    def move(self, summary: str, records: Sequence[Record], *more: ForecastLine, seat: int | None = None) -> Plan:
        """The plan for one of the leader's moves in the rules."""
        after = self.context.log.extended(records)
        sequel = game_core.close_step(after) if game_core.is_answered(after) else []
        return Plan(
            summary,
            lambda leader, reason: make_move(self.context, records, leader, reason),
            [*lines_of(self.context, [*records, *sequel]), *more],
            seat=seat,
            is_public=any(record.is_for(PUBLIC) for record in records),
        )


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Your reason"), max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 2})
    )

    def clean_reason(self) -> str:
        reason = " ".join(clean_text(self.cleaned_data["reason"]).split())
        if not any(character.isalnum() for character in reason):
            raise forms.ValidationError(self.fields["reason"].error_messages["required"])
        return reason[:LONGEST_REASON]


def pick(label: str, options: Iterable[tuple[object, str]]) -> forms.ChoiceField:
    gone = {"invalid_choice": _("That can no longer be chosen.")}
    return forms.ChoiceField(label=label, choices=[("", "—"), *options], error_messages=gone)


def make_move(context: GameContext, records: Sequence[Record], leader: Persona, reason: str) -> None:
    progress.advance(context, records, leader=leader, reason=reason)
    private_messages.tell_team(context, records)
    progress.close_if_answered(context)


@transaction.atomic
def correct(game_id: str, user: User, kind: type[Correction], sent: QueryDict, reason: str) -> None:
    """Carries out a correction, if it would still do just what its preview (`seen`) showed."""
    context = lock_game(game_id)
    correction = kind(context, sent) if kind.is_possible(context) else None
    if not (correction and correction.is_valid() and correction.fingerprint == sent.get("seen")):
        raise NotAllowed(_("Nothing has been done: the game or your choice has changed since you looked. Look again."))
    leader = forum.own_persona(user)
    with translation.override(context.game.language):
        plan = correction.plan()
        log_ruling(context, leader, kind.route, plan.summary, reason, plan.seat)
        plan.carry_out(leader, reason)
