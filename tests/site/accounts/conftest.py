import re

import pytest
from django.test import Client

from tests.factories import PASSWORD


@pytest.fixture
def register(db):
    """Fills in the registration form, by default in a fresh browser."""

    def registered(name, email="zoe@example.org", *, client=None, url="/accounts/signup/", **headers):
        fields = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
        return (client or Client()).post(url, fields, headers=headers)

    return registered


@pytest.fixture
def logs_in(db):
    """Whether this gets somebody in from a fresh browser."""

    def tried(login, password=PASSWORD, **headers):
        client = Client()
        client.post("/accounts/login/", {"login": login, "password": password}, headers=headers)
        return "_auth_user_id" in client.session

    return tried


@pytest.fixture
def mailed_link(mailoutbox):
    return lambda: re.search(r"https?://\S+", mailoutbox[-1].body)[0]
