import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client

from forum.models import Picture
from moderation import urls
from moderation.rights import may_lead, may_moderate
from tests.site.moderation.fake_games import FakeSecrets
from tests.site.moderation.members import Person, address, topic

MEMBERS = {"subject", "member", "leader", "moderator", "administrator"}
MODERATION = {"moderator", "administrator"}
WHO_MAY = {
    "report_post": ("get", ["post"], MEMBERS),
    "reported": ("get", ["post"], MEMBERS),
    "hide_thread": ("get", ["thread"], MODERATION),
    "cancel_game": ("get", ["signup"], MODERATION),
    "hidden_threads": ("get", [], MODERATION),
    "hidden_thread": ("get", ["hidden"], MODERATION),
    "remove_spammer": ("get", ["persona"], MODERATION),
    "record": ("get", [], MEMBERS),
    "appeal": ("post", ["card"], {"subject"}),
    "dashboard": ("get", [], MODERATION),
    "log": ("get", [], MODERATION),
    "report": ("post", ["report"], MODERATION),
    "open_secrets": ("post", ["report"], MODERATION),
    "picture": ("get", ["report", "picture"], MODERATION),
    "sanctions": ("get", [], MODERATION),
    "sanction": ("get", ["card"], MODERATION),
    "lift": ("post", ["card"], MODERATION),
    "decide": ("post", ["card"], MODERATION),
    "members": ("get", [], MODERATION),
    "member": ("post", ["persona"], MODERATION),
    "people": ("post", [], {"administrator"}),
    "change_right": ("post", ["persona"], {"administrator"}),
}


def test_who_may_use_each_route(anna, bram, mod, admin, square, monkeypatch):
    assert set(WHO_MAY) == {route.name for route in urls.urlpatterns}
    picture = Picture.objects.create(owner=anna.user, thread=square, webp=b"x")
    post = anna.posts(square, f"[img]{picture.get_absolute_url()}[/img]")
    things = {"post": post, "picture": picture, "report": bram.reports(post), "persona": anna.persona}
    things |= {"thread": square, "hidden": topic("Spam")}
    things["signup"] = signup = topic("Who plays?")
    monkeypatch.setattr(FakeSecrets, "is_open_signup", lambda self, thread: thread == signup)
    mod.sends("hide_thread", things["hidden"], reason="Spam")
    things["card"] = mod.gives(anna, "red_card")
    anna.sends("appeal", things["card"], plea="Please")
    people = {"subject": anna, "member": bram, "leader": Person("Lea", is_leader=True)}
    people |= {"moderator": mod, "administrator": admin}
    for route, (method, needs, allowed) in WHO_MAY.items():
        url = address(route, *(things[need] for need in needs))
        answers = {who: getattr(person.client, method)(url).status_code for who, person in people.items()}
        assert {who for who, status in answers.items() if status in (200, 302)} == allowed, route
        assert {status for who, status in answers.items() if who not in allowed} <= {404}, route
        assert getattr(Client(), method)(url).url.startswith("/accounts/login/"), route


def test_every_member_leads_until_the_administrator_names_leaders(admin, anna, bram):
    assert may_lead(bram.user)
    assert not may_lead(AnonymousUser())
    admin.sends("people", leading="named")
    admin.sends("change_right", anna.persona, change="leads")
    anna.user.refresh_from_db()
    assert [may_lead(person.user) for person in (anna, bram, admin)] == [True, False, True]
    admin.sends("people", leading="all")
    assert may_lead(bram.user)
    log = admin.reads("log")
    assert log.index("Every member may") < log.index("Named as a leader : Anna") < log.index("Only named leaders")


def test_the_administrator_appoints_and_removes_a_moderator(admin, anna):
    assert not may_moderate(anna.user)
    admin.sends("change_right", anna.persona, change="moderates")
    admin.sends("change_right", anna.persona, change="moderates")
    assert anna.reads("log").count("Made a moderator : Anna") == 1
    assert "Anna Moderator" in admin.reads("people")
    admin.sends("change_right", anna.persona, change="stops_moderating")
    assert anna.get("log").status_code == 404


@pytest.mark.parametrize(("typed", "found"), [("lucja", True), (" ŁUCJA  w", True), ("%", False), ("lu\0cja", True)])
def test_a_member_is_found_as_people_type_the_name(mod, typed, found):
    Person("Łucja Wilk")
    assert ("Łucja Wilk" in mod.reads("members", q=typed)) is found
