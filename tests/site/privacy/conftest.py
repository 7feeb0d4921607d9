import pytest
from django.urls import reverse

from tests.factories import PASSWORD, UserFactory


@pytest.fixture
def anna(db):
    return UserFactory(username="Anna", email="anna@example.org")


@pytest.fixture
def bram(db):
    return UserFactory(username="Bram")


@pytest.fixture
def delete(client_of):
    def deleted(user, password=PASSWORD, understood=True):
        fields = {"password": password, "understood": understood}
        return client_of(user).post(reverse("privacy:delete"), fields, follow=True)

    return deleted


@pytest.fixture
def download(client_of):
    return lambda user: client_of(user).get(reverse("privacy:download"))
