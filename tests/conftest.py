import pytest
from django.test import Client


@pytest.fixture
def client_of(db):
    """Gives a test client that is logged in as the given account, or a visitor's for None."""

    def logged_in(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return logged_in
