import json

import pytest
from django.http import HttpResponse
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
    def downloaded(user):
        file = client_of(user).get(reverse("privacy:download"))
        if file.streaming:
            file = HttpResponse(file.getvalue(), headers=file.headers)
            file.json = lambda: json.loads(file.text)
        return file

    return downloaded
