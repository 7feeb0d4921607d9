import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from forum import actions as forum
from forum.actions.starting import start_conversation
from forum.models import Notification, Persona, Picture, Reading
from forum.policy import NotAllowed
from tests.factories import PASSWORD, BoardFactory, UserFactory
from tests.play import announce
from werewolf.accounts.models import User
from werewolf.accounts.names import clean_name
from werewolf.games.models import Player
from werewolf.operations.models import Mail
from werewolf.privacy.deletion import delete_account

VILLAGERS = ["Cleo", "Daan", "Eva", "Finn"]
DECK = ["wolf", "seer", *["villager"] * 4]
ANONYMOUS = {"is_anonymous": True, "aliases": ["Baker", "Miller", "Smith", "Cooper", "Weaver", "Tailor"]}


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


@pytest.mark.parametrize("slip", [{"password": "wrong"}, {"understood": False}])
def test_deleting_takes_the_password_and_a_tick(anna, delete, slip):
    assertContains(delete(anna, **slip), "errorlist")
    assert exists(anna)


def test_posts_stay_under_neutral_names_that_can_be_told_apart(anna, bram, delete, client):
    topic = forum.create_thread("topic", "Hello", BoardFactory())
    for user in (anna, bram):
        forum.reply(user, topic, "Good evening")
        assertContains(delete(user), "Your account is deleted")
    page = client.get(topic.get_absolute_url())
    assertContains(page, "Good evening", count=2)
    assertNotContains(page, "Anna")
    assert len(set(re.findall(r"Former member \d+", page.text))) == 2


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_nobody_can_register_a_former_members_name(db, delete, language):
    delete(UserFactory(language=language))
    with pytest.raises(ValidationError, match="site itself"):
        clean_name(Persona.objects.get().name)


def test_what_was_his_alone_goes(anna, bram, delete, client_of):
    talk = start_conversation(bram, [forum.own_persona(anna)], "Psst", "Shall we play?")
    forum.reply(anna, talk, "Gladly")
    avatar, _unposted, posted = (
        Picture.objects.create(owner=anna, webp=b"x", **place) for place in ({"on_profile": True}, {}, {"thread": talk})
    )
    anna.personas.update(avatar=avatar, signature_source="Anna of Ghent", signature_html="Anna of Ghent")
    for recipient in (f"Anna <{anna.email}>", bram.email):
        Mail.objects.create(recipients=[recipient], parts={"body": "Hello"})
    other_device = client_of(anna)

    delete(anna)

    assert Picture.objects.get() == posted
    assert Mail.objects.get().recipients == [bram.email]
    assert not Reading.objects.exclude(account=bram).exists()
    assert not Notification.objects.exclude(account=bram).exists()
    assert other_device.get(reverse("privacy:data")).status_code == 302
    page = client_of(bram).get(talk.get_absolute_url())
    assertContains(page, "Gladly")
    assertNotContains(page, "Anna")
    assert UserFactory(username="Anna", email="anna@example.org")


def test_the_only_administrator_appoints_another_first(bram, delete, client_of):
    maaike = UserFactory(is_superuser=True)
    assertContains(delete(maaike), "only administrator")
    client_of(maaike).post(reverse("privacy:administrators"), {"member": "bram", "password": PASSWORD})
    delete(maaike)
    assert list(User.objects.values_list("username", "is_superuser")) == [("Bram", True)]


def test_only_an_administrator_with_his_password_appoints(anna, bram, client_of):
    url, maaike = reverse("privacy:administrators"), UserFactory(is_superuser=True)
    assert client_of(anna).post(url, {"member": "Anna", "password": PASSWORD}).status_code == 404
    assertContains(client_of(maaike).post(url, {"member": "Bram", "password": "wrong"}), "not your password")
    assertContains(client_of(maaike).post(url, {"member": "Brma", "password": PASSWORD}), "Nobody here")
    assert User.objects.get(is_superuser=True) == maaike


def test_of_two_administrators_who_leave_at_once_one_stays(transactional_db):
    start = Barrier(2)

    def leave(user):
        start.wait()
        with suppress(NotAllowed):
            delete_account(user)
        connection.close()

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(leave, UserFactory.create_batch(2, is_superuser=True)))
    assert User.objects.count() == 1


def test_before_the_deal_a_player_just_leaves_the_list(anna, delete, client):
    game = announce("weerwolven", DECK)
    forum.reply(anna, game.signup_thread, "Ik doe mee!")
    assert game.signups.count() == 1
    delete(anna)
    assert game.signups.count() == 0
    assertContains(client.get(game.signup_thread.get_absolute_url()), "Ik doe mee!")


def test_the_only_leader_stays_until_there_is_another(bram, delete):
    game = announce("weerwolven", DECK, leader=bram)
    assertContains(delete(bram), "only leader of Full moon")
    game.leaders.add(UserFactory())
    delete(bram)
    assert not exists(bram)


@pytest.mark.parametrize(
    ("stage", "fields", "stays"),
    [("alive", {}, True), ("gone", {}, True), ("replaced", {}, False), ("replaced", ANONYMOUS, True)],
)
def test_a_seat_in_a_running_game_keeps_the_account(anna, weerwolven, delete, stage, fields, stays):
    weerwolven(VILLAGERS, Anna="seer", Wolf="wolf", **fields)
    Player.objects.filter(persona__account=anna).update(stage=stage)
    assert ("You have a seat in Full moon" in delete(anna).text, exists(anna)) == (stays, stays)


@pytest.mark.parametrize("fields", [{}, ANONYMOUS], ids=["named", "anonymous"])
def test_a_finished_game_reads_as_before_without_its_player_and_leader(anna, weerwolven, delete, client, fields):
    game = weerwolven(VILLAGERS, Anna="seer", Wolf="wolf", **fields)
    game.finish_phase(**dict.fromkeys(["Anna", *VILLAGERS], game.player("Wolf").persona.name))
    names, history = game.context.names, game.context.view().entries

    for user in (anna, game.leader):
        delete(user)
        assert not exists(user)

    after = game.context
    assert (after.view().entries, after.names[1:]) == (history, names[1:])
    assert after.names[0] == names[0] if fields else after.names[0].startswith("Former member")
    assertContains(client.get(game.game.get_absolute_url(), follow=True), after.names[0])
