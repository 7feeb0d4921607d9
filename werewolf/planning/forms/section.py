from collections.abc import Iterable
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from forum.markup import clean_text
from werewolf.accounts.names import tidy
from werewolf.games.models import Game
from werewolf.rulebook import rulebook_for


class Collapsible(NamedTuple):
    """Fields that stay folded away unless they hold an error or something just typed."""

    fields: list[forms.BoundField]
    is_open: bool


class FormSection(forms.Form):
    """Starts from a game, saved or not, and gives back the fields of a game that it is about."""

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.game = game
        self.rulebook = rulebook_for(game)
        self.prepare()

    def prepare(self) -> None:
        """Adds the fields that depend on the ruleset, and fills `initial`."""
        self.initial = {name: getattr(self.game, name) for name in self.fields}

    def plan(self) -> dict[str, Any]:
        return self.cleaned_data

    def collapsible(self, names: Iterable[str]) -> Collapsible:
        fields = [self[name] for name in names if name in self.fields]
        return Collapsible(
            fields, self.is_bound and any(each.errors or each.name in self.changed_data for each in fields)
        )


class LineField(forms.CharField):
    """One line. Nothing but invisible characters counts as empty."""

    def to_python(self, value: object) -> str:
        line = " ".join(clean_text(super().to_python(value) or "").split())
        return line if tidy(line) else ""


def refuse_brackets(name: str) -> None:
    """Refuses brackets in a role's name: it ends up in posts, where one could open a tag."""
    if "[" in name or "]" in name:
        raise forms.ValidationError(_("The name of a role cannot contain [ or ]."))
