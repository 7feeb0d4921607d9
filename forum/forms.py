from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from forum import names
from forum.ids import random_id
from forum.markup import clean_text
from forum.models import Board, Persona

if TYPE_CHECKING:
    from forum.users import User

    BoardModelForm = forms.ModelForm[Board]
else:
    BoardModelForm = forms.ModelForm

MOST_RECIPIENTS = 20


class TitleForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)

    def clean_title(self) -> str:
        if not (title := " ".join(clean_text(self.cleaned_data["title"]).split())):
            raise forms.ValidationError(self.fields["title"].error_messages["required"])
        return title


class TopicForm(TitleForm):
    token = forms.CharField(widget=forms.HiddenInput, initial=random_id, required=False)


class ConversationForm(TopicForm):
    to = forms.CharField(label=_("To"), max_length=1000, help_text=_("One name, or several with commas between them."))
    field_order = ["to", "title"]

    def __init__(self, sender: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sender = sender

    def clean_to(self) -> list[Persona]:
        members = names.addressable(None)
        typed = self.cleaned_data["to"]
        parts = [typed] if names.named(typed, members) else typed.replace(";", ",").split(",")
        wanted = [name for part in parts if (name := part.strip().removeprefix("@").strip('"'))]
        if len(wanted) > MOST_RECIPIENTS:
            raise forms.ValidationError(gettext("Write to at most %(limit)d people.") % {"limit": MOST_RECIPIENTS})
        found = []
        for name in wanted:
            if len(matches := names.named(name, members)) != 1:
                raise forms.ValidationError(_no_such_member(name))
            found += matches
        if not (others := list(members.filter(pk__in=found).exclude(account=self.sender).order_by("name"))):
            raise forms.ValidationError(gettext("Name somebody other than yourself."))
        return others


def _no_such_member(name: str) -> str:
    message = gettext("Nobody here is called “%(name)s”.") % {"name": name}
    if near := names.completions(name, None):
        message += " " + gettext("Did you mean %(names)s?") % {"names": ", ".join(near)}
    return message


class BoardForm(BoardModelForm):
    class Meta:
        model = Board
        fields = ["name", "description", "members_only", "staff_only"]
        labels = {
            "name": _("Name"),
            "description": _("Description"),
            "members_only": _("Only members who are logged in can read it"),
            "staff_only": _("Only moderators and administrators can read it"),
        }
