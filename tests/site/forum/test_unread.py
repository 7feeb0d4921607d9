"""Posts that a reader skips stay unread, however the later page is reached."""

import pytest

from forum import actions
from forum.actions.reading import mark_read
from forum.models import Thread
from forum.pages.lists import listed_for


@pytest.fixture
def unread(anna, topic):
    return lambda: listed_for(anna, Thread.objects.filter(pk=topic.pk)).get().unread


@pytest.fixture
def posts(anna, topic, chatter):
    """Ninety, of which Anna has read ten."""
    written = chatter(topic, 90)
    mark_read(anna, topic, 10)
    return written


def test_no_way_to_a_later_post_marks_the_earlier_ones(posts, unread, anna, topic, see, send):
    url = topic.get_absolute_url()
    mention = posts[19].get_absolute_url()
    for address in (f"{url}?page=last", f"{url}?page=3", mention, f"{url}reply/", f"{url}news/?after=80&end=1"):
        see(anna, address)
        assert unread() == 80, address
    page = see(anna, send(anna, topic, "Catching up!").url)
    assert page.select_one(".unread-left a").text == "80 unread posts"
    for left in (65, 40, 15, 0):
        assert not see(anna, url, unread=1).select(".unread-left")
        assert unread() == left


def test_a_reply_keeps_the_few_posts_that_it_passes(posts, unread, anna, topic, see, send):
    mark_read(anna, topic, 80)
    see(anna, send(anna, topic, "One moment").url)
    assert unread() == 10


def test_replies_while_catching_up_keep_the_place_and_are_not_unread(posts, unread, anna, topic, see, client_of):
    page = see(anna, topic.get_absolute_url(), unread=1)
    place = page.select_one("#reply [name=place]")["value"]
    for text in ("One", "Two"):
        back = client_of(anna).post(f"/t/{topic.pk}/reply/", {"text": text, "place": place}).url
        assert back.endswith(f"?page=1&sent=1#post-{posts[10].pk}")
        assert see(anna, back).select_one(".unread-left a").text == "65 unread posts"
        assert unread() == 65


def test_a_place_outlasts_a_refusal_and_a_strange_one_is_ignored(posts, anna, topic, client_of):
    reply, place = f"/t/{topic.pk}/reply/", f"11:{posts[10].pk}"
    assert f'name="place" value="{place}"' in client_of(anna).post(reply, {"text": "", "place": place}).text
    for strange in ("x", "11:/", f"999:{posts[10].pk}"):
        assert "page=last" in client_of(anna).post(reply, {"text": strange, "place": strange}).url


def test_marking_as_read_spares_what_came_after_the_page(posts, unread, anna, topic, chatter, client_of):
    chatter(topic, 3)
    for seen, left in (("90", 3), ("5", 3), ("999", 0)):
        client_of(anna).post(f"/t/{topic.pk}/read/", {"seen": seen})
        assert unread() == left


def test_unread_from_here(posts, unread, anna, topic, client_of):
    mark_read(anna, topic, 90)
    client_of(anna).post(f"/p/{posts[84].pk}/unread/", follow=True)
    assert unread() == 6
    assert client_of(anna).get(topic.get_absolute_url(), {"unread": 1}).url.endswith(f"#post-{posts[84].pk}")


def test_someone_who_reads_only_the_end_is_told_of_the_next_post(posts, anna, bram, topic, see, mailoutbox):
    actions.follow(anna, topic)
    actions.reply(bram, topic, "News")
    see(anna, topic.get_absolute_url(), page="last")
    actions.reply(bram, topic, "More news")
    assert len(mailoutbox) == 2


def test_a_bookmark_stays_in_the_view_of_one_person(topic, anna, bram, see, client_of):
    post = actions.reply(bram, topic, "Remember this")
    view = f"/t/{topic.pk}/by/?author={post.author_id}"
    fields = {each["name"]: each["value"] for each in see(anna, view).select("#marking input")}
    assert client_of(anna).post(f"/p/{post.pk}/bookmark/", fields | {"marked": 1}).url == f"{view}#post-{post.pk}"
