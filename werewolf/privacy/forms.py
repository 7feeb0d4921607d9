from django import forms
from django.utils.translation import gettext_lazy as _

from forum.markup import MarkupError, clean_text, parse


class BBCodeField(forms.CharField):
    def clean(self, value: str | None) -> str:
        source = clean_text(super().clean(value))
        try:
            parse(source)
        except MarkupError as error:
            raise forms.ValidationError(str(error)) from None
        return source


class SiteForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the site"), help_text=_("Shown on every page and in every mail."), max_length=40
    )
    policy = BBCodeField(
        label=_("Privacy page"),
        help_text=_(
            "BBCode, as in a post. Leave it as it is, or empty it, and everyone reads the standard text in their own "
            "language."
        ),
        required=False,
        widget=forms.Textarea(attrs={"rows": 14}),
    )
    imprint = BBCodeField(
        label=_("Imprint"),
        help_text=_("Who runs this site and how to reach them. The law of some countries requires it."),
        required=False,
        widget=forms.Textarea(attrs={"rows": 6}),
    )

    def clean_name(self) -> str:
        # It goes into the subject of mails, which is one line.
        return " ".join(self.cleaned_data["name"].split())
