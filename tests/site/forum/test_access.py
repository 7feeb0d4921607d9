"""Who may read what, and that what is private leaves no trace outside."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from forum import access, actions
from forum.ids import random_id
from forum.models import Persona
from forum.urls import urlpatterns
from tests.factories import BoardFactory, UserFactory

GUARDED = [
    (route.name, parameter)
    for route in urlpatterns
    for parameter in route.pattern.converters
    if parameter in ("thread_id", "post_id")
]


@pytest.mark.parametrize(("route", "parameter"), GUARDED)
def test_a_private_thread_is_answered_like_one_that_does_not_exist(den, anna, client_of, route, parameter):
    post = actions.reply(anna, den, "We eat Cleo")
    real = {"thread_id": den.pk, "post_id": post.pk}[parameter]
    for outsider in (None, UserFactory(is_superuser=True, is_staff=True, is_moderator=True)):
        client = client_of(outsider)
        for method in (client.get, client.post):
            there, missing = (method(reverse(f"forum:{route}", args=[pk]), {"text": "x"}) for pk in (real, random_id()))
            assert there.status_code == missing.status_code
            assert there.status_code in (404, 405) or there.url.startswith(reverse("account_login"))
    assert den.posts.count() == 1


@pytest.mark.parametrize("route", ["search", "mentions", "upload"])
def test_a_private_thread_cannot_be_named_in_a_query_either(den, cleo, client_of, route):
    assert client_of(cleo).get(reverse(f"forum:{route}"), {"thread": den.pk}).status_code == 404


def test_the_list_the_fetch_the_page_and_the_poll_agree_on_who_reads(topic, den, anna, cleo, client_of):
    closed = actions.create_thread("topic", "Members", BoardFactory(members_only=True))
    opened = actions.create_thread("room", "Opened")
    actions.open_to_board(opened, topic.board)
    for user, expected in (
        (None, {topic, opened}),
        (cleo, {topic, opened, closed}),
        (anna, {topic, opened, closed, den}),
    ):
        assert set(access.readable_threads(user or AnonymousUser())) == expected
        client = client_of(user)
        for route in ("thread", "news", "activity"):
            status = {t: client.get(reverse(f"forum:{route}", args=[t.pk])) for t in (topic, opened, closed, den)}
            assert {thread for thread, response in status.items() if response.status_code != 404} == expected


def test_private_posts_change_nothing_that_an_outsider_sees(topic, den, anna, cleo, see):
    actions.reply(anna, topic, "Good morning")
    profile = actions.own_persona(anna).get_absolute_url()
    pages = [profile, "/boards/", "/inbox/", "/notifications/", "/search/?q=zebra", "/search/?author=Anna"]
    before = [see(cleo, page).body.text for page in pages]
    actions.reply(anna, den, "Good zebra, @Cleo")
    assert [see(cleo, page).body.text for page in pages] == before


def test_a_private_post_cannot_be_quoted_into_another_thread(topic, den, anna, see):
    secret = actions.reply(anna, den, "We eat Cleo")
    assert "We eat" not in see(anna, reverse("forum:reply", args=[topic.pk]), quote=secret.pk).text


def test_reading_follows_the_members(den, anna, bram, cleo, client_of):
    actions.reply(anna, den, "Welcome")
    actions.set_members(den, map(actions.own_persona, (anna, cleo)))
    assert client_of(cleo).get(den.get_absolute_url()).status_code == 200
    assert client_of(bram).get(den.get_absolute_url()).status_code == 404
    assert not bram.notifications.exists()


def test_an_opened_room_is_read_by_all_listed_nowhere_and_written_by_nobody(den, board, anna, see, send):
    actions.reply(anna, den, "We eat Cleo")
    actions.open_to_board(den, board)
    assert "We eat Cleo" in see(None, den.get_absolute_url()).text
    assert "den" not in see(None, board.get_absolute_url()).main.text + see(None, "/boards/").main.text
    assert "Nobody can write in it" in send(anna, den, "One more").text
    assert den.posts.count() == 1


def test_an_alias_looks_the_same_whoever_is_behind_it(topic, anna, bram, see, client_of):
    Persona.objects.filter(account=anna).update(signature_html="Anna's motto")
    alias = Persona.objects.create(name="Red Fox", kind="alias", account=anna)
    actions.publish(topic, alias, "Guess who")
    pages = [topic.get_absolute_url(), "/search/?q=guess", "/search/?author=Anna", "/boards/"]
    as_anna = [str(see(None, page).main) for page in pages]
    Persona.objects.filter(pk=alias.pk).update(account=bram)
    assert [str(see(None, page).main) for page in pages] == as_anna
    assert client_of(None).get(alias.get_absolute_url()).status_code == 404


def test_a_hidden_post_is_in_no_page_search_quote_or_history(topic, anna, bram, see, client_of):
    post = actions.reply(anna, topic, "zebra one")
    client_of(anna).post(reverse("forum:edit", args=[post.pk]), {"text": "zebra two"})
    client_of(bram).post(reverse("forum:bookmark", args=[post.pk]), {"marked": "1"})
    pages = [
        topic.get_absolute_url(),
        f"/t/{topic.pk}/reply/?quote={post.pk}",
        "/search/?q=zeb",
        "/search/?author=anna",
        "/bookmarks/",
        post.author.get_absolute_url(),
    ]
    actions.hide_post(post)
    assert not any("zebra" in str(see(bram, page)) for page in pages)
    assert client_of(bram).get(reverse("forum:history", args=[post.pk])).status_code == 404
    assert client_of(anna).get(reverse("forum:edit", args=[post.pk])).status_code == 403
    actions.show_post(post)
    assert all("zebra" in str(see(bram, page)) for page in pages)
