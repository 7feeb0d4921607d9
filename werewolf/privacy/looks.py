"""The administrator's page for the site's logo and front-page text."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from forum import markup
from forum.actions.profile import upload_decoration
from forum.models import Picture
from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn
from werewolf.accounts.models import User
from werewolf.accounts.views import posted
from werewolf.privacy.context import remember_site
from werewolf.privacy.forms import BBCodeField
from werewolf.privacy.models import Site


class LooksForm(forms.Form):
    welcome = BBCodeField(
        label=_("Text on the front page"),
        help_text=_(
            "BBCode, as in a post. Visitors see it instead of the standard welcome, and members below their games."
        ),
        required=False,
        widget=forms.Textarea(attrs={"rows": 6}),
    )
    logo = forms.FileField(
        label=_("Logo"),
        help_text=_(
            "A square picture. It stands beside the site's name, "
            "and is the app's icon and the picture in a link's preview."
        ),
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/*"}),
    )
    drops_logo = forms.BooleanField(label=_("Use the standard logo again"), required=False)


def change_looks(user: User, *, welcome: str, logo: UploadedFile | None, drops_logo: bool = False) -> None:
    picture = upload_decoration(user, logo, None, is_icon=True) if logo else None
    with transaction.atomic():
        site = Site.objects.select_for_update().get_or_create(pk=1)[0]
        if picture or drops_logo:
            Picture.objects.filter(pk=site.logo_id).delete()
            site.logo = picture
        site.welcome = welcome
        site.save()
        shown = markup.pictures(markup.parse(welcome))[:100]
        Picture.objects.filter(pk__in=shown, owner=user, thread=None).update(on_profile=True)
    remember_site(site)


@login_required
def looks(request: SignedIn) -> HttpResponse:
    if not request.user.is_superuser:
        raise Http404
    site = Site.current()
    form = LooksForm(posted(request), request.FILES or None, initial={"welcome": site.welcome})
    if not site.logo_id:
        del form.fields["drops_logo"]
    if form.is_valid():
        try:
            change_looks(request.user, **form.cleaned_data)
            messages.success(request, gettext("The site's settings are saved."))
            return redirect("privacy:looks")
        except NotAllowed as refusal:
            form.add_error("logo", str(refusal))
    return render(request, "privacy/looks.html", {"form": form})
