import pytest
from django.test import Client
from django.urls import reverse

from forum.ids import random_id
from forum.models import Persona
from forum.policy import NotAllowed
from tests.factories import PASSWORD
from tests.play import announce, member
from tests.secrecy.routes import named_routes
from werewolf.accounts.joining import actions, members_only
from werewolf.accounts.joining.models import Application, InvitationLink
from werewolf.accounts.models import User

RULES = "/site-settings/joining/"
ZOE = {"username": "Zoë", "email": "zoe@example.org", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def ada(client_of, clock):
    return client_of(member("Ada", is_superuser=True))


def invited(ada, uses=1):
    ada.post(RULES, {"label": "Friends", "uses": uses, "days": 7})
    return ada.get(RULES).context["links"][0].address


def test_a_bot_that_fills_in_every_field_is_refused(db, client):
    assert 'name="homepage"' in client.get("/accounts/signup/").text
    page = client.post("/accounts/signup/", ZOE | {"homepage": "https://pills.example"})
    assert "as bots do" in page.text
    assert not User.objects.exists()
    assert client.post("/accounts/signup/", ZOE).status_code == 302


def test_the_administrators_question(ada, client, logs_in):
    assert "at least one right answer" in ada.post(RULES, {"way": "open", "question": "Who?", "answers": ", !"}).text
    ada.post(RULES, {"way": "open", "question": "Our <b>village</b>?", "answers": "Wakkerdam, Düster Wald"})
    assert "Our &lt;b&gt;village" in client.get("/accounts/signup/").text
    assert "not the answer" in client.post("/accounts/signup/", ZOE | {"answer": "Paris"}).text
    assert client.post("/accounts/signup/", ZOE).status_code == 200
    client.post("/accounts/signup/", ZOE | {"answer": " dusterwald!"})
    assert logs_in("Zoë")


def test_an_invitation_lets_in_as_many_as_it_says(ada, register, logs_in):
    ada.post(RULES, {"way": "invitation"})
    assert "need an invitation link" in register("Zoë").text
    link, first, second = invited(ada), Client(), Client()
    assert first.get(link).url == second.get(link).url == "/accounts/signup/"
    register("Ada", client=first)  # A name that is taken uses nothing up.
    register("Zoë", client=first)
    register("Bo", "bo@example.org", client=second)
    assert (logs_in("Zoë"), logs_in("Bo")) == (True, False)
    assert "used up" in Client().get(link).text


def test_of_two_who_want_the_last_use_one_gets_it(ada):
    invited(ada)
    link = InvitationLink.objects.get()
    actions.use(link)
    with pytest.raises(NotAllowed):
        actions.use(link)


def test_a_link_expires_or_is_withdrawn(ada, clock, client):
    old = invited(ada)
    clock.shift(7 * 24 * 3600)
    new = invited(ada)
    ada.post(RULES, {"withdraw": new.split("/")[-2]})
    assert [client.get(link).status_code for link in (old, new, "/join/%00/")] == [404] * 3


def test_approval(ada, client, register, logs_in, mailoutbox):
    ada.post(RULES, {"way": "approval"})
    assert client.post("/accounts/signup/", ZOE | {"introduction": "A friend of Bo"}).url == "/accounts/waiting/"
    register("Spammer", "spam@example.org")
    assert member("Ada").notifications.count() == 1
    assert client.post("/accounts/login/", {"login": "Zoë", "password": PASSWORD}).url == "/accounts/waiting/"
    assert not logs_in("Zoë")
    assert "A friend of Bo" in ada.get(RULES).text
    zoe, spammer = (Application.objects.get(account__username=name).pk for name in ("Zoë", "Spammer"))
    ada.post(RULES, {"application": zoe, "approve": "1"})
    ada.post(RULES, {"application": zoe})  # Another administrator, a moment too late.
    ada.post(RULES, {"application": spammer})
    assert logs_in("Zoë")
    assert not Persona.objects.filter(name="Spammer").exists()
    assert [(mail.to[0], "not approved" in mail.body) for mail in mailoutbox[1:]] == [
        ("zoe@example.org", False),
        ("spam@example.org", True),
    ]


def test_an_invitation_needs_no_approval_and_no_answer(ada, client, register, logs_in):
    ada.post(RULES, {"way": "approval", "question": "Who?", "answers": "Bo"})
    client.get(invited(ada))
    register("Zoë", client=client)
    assert logs_in("Zoë")


def test_a_site_for_members_shows_a_visitor_nothing_but_the_way_in_and_the_table(ada, client):
    game = announce("mafia", ["mafioso"] + ["citizen"] * 4)
    ada.post(RULES, {"way": "open", "members_only": "on"})
    real = {"game_id": game.pk, "thread_id": game.signup_thread_id, "board_id": game.board_id}
    for route, parameters in named_routes().items():
        if not route.startswith(("account_", "table:")):
            page = client.get(reverse(route, kwargs={name: real.get(name, random_id()) for name in parameters}))
            assert game.title.encode() not in page.content
            assert route.startswith(members_only.OPEN_ROUTES) or page.url.startswith("/accounts/login/"), route
    assert [client.get(path).status_code for path in ("/accounts/signup/", "/privacy/", "/table/")] == [200] * 3
    assert client.post("/table/new/", {"name": "Guest"}, follow=True).status_code == 200
    assert "My long case" in client.post(f"/game/{game.pk}/answer/", {"text": "My long case"}).text
    assert game.title in ada.get("/").text


def test_only_who_may_register_is_offered_it(ada, client):
    ada.post(RULES, {"way": "invitation"})
    assert "Create an account" not in client.get("/accounts/login/").text
    client.get(invited(ada))
    assert "Create an account" in client.get("/accounts/login/").text


def test_a_site_without_mail_promises_none(ada, client, settings):
    settings.SMTP_SERVER = None
    ada.post(RULES, {"way": "approval"})
    assert "sends no email" in client.post("/accounts/signup/", ZOE, follow=True).text
    assert "sends no email" in ada.get(RULES).text


def test_the_welcome_is_in_the_language_of_the_account(db, client):
    member("Anna", language="nl")
    assert "Welkom, Anna." in client.post("/accounts/login/", {"login": "Anna", "password": PASSWORD}, follow=True).text
