"""What Django and allauth say to people is said in their language too."""

import ast
from importlib import import_module
from inspect import getsource

import pytest
from django.utils.translation import trans_real

LANGUAGES = ["nl", "de", "pl"]
MODULES = [
    "django.contrib.auth.password_validation",
    "django.core.validators",
    "django.forms.fields",
    "django.forms.models",
    "django.utils.dates",
    "django.utils.timesince",
    "allauth.account.adapter",
    "allauth.account.forms",
    "allauth.mfa.adapter",
    "allauth.mfa.base.forms",
    "allauth.mfa.totp.forms",
    "allauth.socialaccount.adapter",
]
MARKERS = {"_", "gettext", "gettext_lazy", "ngettext", "ngettext_lazy"}


def messages_of(module):
    for node in ast.walk(ast.parse(getsource(import_module(module)))):
        match node:
            case ast.Call(func=ast.Name(id=marker), args=[ast.Constant(value=message), *_]) if marker in MARKERS:
                yield message


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_of_the_forms_that_we_borrow_has_a_translation(language):
    catalogue = trans_real.translation(language)._catalog
    messages = {message for module in MODULES for message in messages_of(module)}
    assert "This password is too common." in messages
    assert [each for each in messages if not (catalogue.get(each) or catalogue.get((each, 0)))] == []


@pytest.mark.parametrize(
    ("language", "short", "common"),
    [("nl", "te kort", "te algemeen"), ("de", "zu kurz", "zu üblich"), ("pl", "za krótkie", "zbyt powszechne")],
)
def test_a_weak_password_is_refused_in_the_visitors_language(db, client, language, short, common):
    form = {"username": "Zoë", "email": "zoe@example.org", "password1": "abc123", "password2": "abc123"}
    page = client.post("/accounts/signup/", form, headers={"accept-language": language}).text
    assert short in page
    assert common in page
    assert "This password" not in page
