"""What a game is called, what it is about, and where it is played."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from forum import markup
from forum.models import Board
from werewolf.planning.forms.section import Collapsible, FormSection, LineField


class StorySection(FormSection):
    """The form section for the fields that can still change after the deal."""

    title = LineField(label=_("Title"), max_length=120)
    setting = forms.CharField(
        label=_("Setting"),
        help_text=_("Where and when does it take place? This opens the sign-up thread, and may hold BBCode."),
        required=False,
        max_length=20_000,
        widget=forms.Textarea(attrs={"rows": 4}),
    )
    story_wait_minutes = forms.IntegerField(
        label=_("Minutes that a result waits for your story"),
        help_text=_("Only if you wrote none ahead. After that, or with 0, a stock story goes out."),
        min_value=0,
        max_value=24 * 60,
    )

    def clean_setting(self) -> str:
        setting = markup.clean_text(self.cleaned_data["setting"])
        try:
            markup.parse(setting)
        except markup.MarkupError as error:
            raise forms.ValidationError(str(error)) from error
        return setting

    def waiting(self) -> Collapsible:
        return self.collapsible(["story_wait_minutes"])


class PlaceSection(FormSection):
    board = forms.ModelChoiceField(Board.objects.filter(staff_only=False), label=_("Board"), empty_label=None)
    language = forms.ChoiceField(label=_("Language of the game"), choices=settings.LANGUAGES)

    def prepare(self) -> None:
        self.initial = {"board": self.game.board_id, "language": self.game.language}


class SetupNameForm(forms.Form):
    name = LineField(label=_("Name for this setup"), max_length=120)
