from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from pytest_django.asserts import assertContains

from forum.models import Board, Persona
from tests.factories import UserFactory
from werewolf.accounts import first_run
from werewolf.accounts.actions import NameTaken, create_account
from werewolf.accounts.adapter import AccountAdapter
from werewolf.accounts.models import User


def race(act, names):
    """Lets each name act at the same moment, and gives what came of each."""
    start = Barrier(len(names))

    def run(name):
        start.wait()
        try:
            return act(name)
        except (NameTaken, first_run.LinkUsed) as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(names)) as pool:
        return [type(outcome) for outcome in pool.map(run, names)]


def test_registering_logs_in_and_makes_the_own_persona(client, register, mailoutbox):
    assert register("Zoë de Zeeuw", client=client).status_code == 302
    persona = Persona.objects.get()
    assert (persona.name, persona.kind, persona.account.email) == ("Zoë de Zeeuw", "own", "zoe@example.org")
    assert client.session["_auth_user_id"] == str(persona.account_id)
    assert not mailoutbox


def test_an_account_takes_the_browsers_language_and_zone(client, register):
    client.cookies["time_zone"] = "America/Curacao"
    register("Zoë", client=client, accept_language="nl-BE,nl;q=0.9")
    assert User.objects.values_list("language", "time_zone").get() == ("nl", "America/Curacao")


@pytest.mark.parametrize(
    ("name", "reason"), [("zoe_de_zeeuw", "looks just like it"), ("a][b", "cannot contain ]"), ("a'b\"c", "cannot")]
)
def test_a_refused_name_gets_its_reason_and_the_form_back(register, name, reason):
    UserFactory(username="Zoë de Zeeuw")
    page = register(name)
    assertContains(page, reason)
    assertContains(page, "zoe@example.org")
    assert User.objects.count() == 1


def test_an_address_has_one_account(register):
    register("Zoë")
    assertContains(register("Anna", "ZOE@example.org"), "already is an account with this address")


def test_a_name_taken_after_the_form_checked_is_refused_in_words(register, monkeypatch):
    UserFactory(username="Alice")
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name: name)
    assertContains(register("AIice"), "looks just like it")


def test_of_look_alikes_that_race_one_gets_the_name(transactional_db):
    outcomes = race(create_account, ["Anna", "ANNA", "Änna", "An na"])
    assert (outcomes.count(User), outcomes.count(NameTaken), Persona.objects.count()) == (1, 3, 1)


def test_a_community_registers_from_one_address_at_once(register):
    assert {register(f"Wolkje{n}", f"w{n}@example.org").status_code for n in range(45)} == {302}


def test_with_verification_the_mailed_link_lets_one_in(client, register, logs_in, mailed_link, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    register("Zoë", client=client)
    assert not logs_in("Zoë")
    assertContains(client.get(mailed_link()), "Is zoe@example.org the address of Zoë?")
    client.post(mailed_link())
    assert logs_in("Zoë")


def test_with_verification_only_its_owner_learns_that_an_address_is_known(register, mailoutbox, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    UserFactory(email="zoe@example.org")
    assert register("Anna").url == register("Bert", "bert@example.org").url
    assert mailoutbox[0].subject == "[Werewolf] You already have an account"


def test_the_link_creates_the_administrator_and_a_first_board(client, register):
    link = first_run.administrator_link()
    assert link == first_run.administrator_link()
    register("Maaike", url=link, client=client)
    assert Persona.objects.get().account.is_superuser
    assert Board.objects.count() == 1
    assert "_auth_user_id" in client.session
    assert first_run.administrator_link() is None


def test_the_link_works_once_even_if_its_administrator_is_gone(register):
    link = first_run.administrator_link()
    register("Maaike", url=link)
    User.objects.all().delete()
    assert register("Anna", url=link).status_code == 404
    assert first_run.administrator_link() not in (None, link)


@pytest.mark.parametrize("token", ["0" * 32, "é", "%00"])
def test_a_wrong_link_creates_nobody(register, token):
    first_run.administrator_link()
    assert register("Anna", url=f"/accounts/first-run/{token}/").status_code == 404
    assert not User.objects.exists()


def test_a_refused_name_does_not_use_up_the_link(register):
    link = first_run.administrator_link()
    assertContains(register("[admin]", url=link), "cannot contain")
    assert Client().get(link).status_code == 200


def test_of_those_who_race_for_the_link_one_becomes_administrator(transactional_db):
    token = first_run.administrator_link().split("/")[-2]
    outcomes = race(lambda name: first_run.create_administrator(token, name, email=f"{name}@example.org"), "abcd")
    assert (outcomes.count(User), User.objects.count(), Board.objects.count()) == (1, 1, 1)


def test_the_administrator_gets_in_before_mail_works(register, logs_in, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    register("Maaike", url=first_run.administrator_link())
    assert logs_in("Maaike")


def test_createsuperuser_makes_a_whole_account_and_closes_the_link(client, db):
    link = first_run.administrator_link()
    call_command("createsuperuser", interactive=False, username="Maaike", email="m@example.org", verbosity=0)
    assert Persona.objects.get().name == "Maaike"
    assert client.get(link).status_code == 404
