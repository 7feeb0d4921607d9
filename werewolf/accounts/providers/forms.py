# allauth is not typed.
# mypy: allow-subclassing-any
from allauth.account.utils import setup_user_email
from allauth.socialaccount import forms as allauth
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from werewolf.accounts.forms import AccountForm, Reworded
from werewolf.accounts.joining.forms import NewcomerFields
from werewolf.accounts.models import User
from werewolf.accounts.time_zones import browser_zone


class SignupForm(NewcomerFields, Reworded, allauth.SignupForm):
    """Asks for a name and an address, under the same rules as any registration."""

    labels, hints = AccountForm.labels, AccountForm.hints

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        login, name, email = self.sociallogin, self.cleaned_data["username"], self.cleaned_data["email"]
        user = self.create(name=name, email=email, language=get_language(), time_zone=browser_zone(request))
        login.user = login.account.user = user
        try:
            login.account.save()
        except IntegrityError:  # It has been linked in another browser since.
            raise NotAllowed(_("That is linked to another account here.")) from None
        # The provider vouches for its own address only.
        setup_user_email(request, user, [each for each in login.email_addresses if each.email.lower() == user.email])
        return user
