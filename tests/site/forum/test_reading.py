import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.safestring import mark_safe

from forum import actions
from forum.models import Persona
from forum.policy import PostLink, ThreadPage
from forum.unread import unread_counts


def texts(page, selector=".post > .bb"):
    return [element.text for element in page.select(selector)]


def test_a_permanent_link_finds_its_page(topic, chatter, see):
    posts = chatter(topic, 51)
    for post in (posts[0], posts[24], posts[25], posts[50]):
        assert see(None, post.get_absolute_url()).find(id=f"post-{post.pk}")


@pytest.mark.parametrize(
    ("page", "first"), [("2", 26), ("last", 6), ("99", 26), ("0", 1), ("-1", 1), ("²", 1), ("9" * 30, 1)]
)
def test_any_page_number_gives_a_page(topic, chatter, see, page, first):
    chatter(topic, 30)
    assert texts(see(None, topic.get_absolute_url(), page=page))[0] == f"Post {first}"


def test_the_first_unread_post_is_found_and_marked(topic, anna, chatter, see, client_of):
    chatter(topic, 27)
    see(anna, topic.get_absolute_url(), page=1)
    see(anna, topic.get_absolute_url(), page=2)
    see(anna, topic.get_absolute_url(), page=1)
    new = chatter(topic, 2)[0]
    place = client_of(anna).get(topic.get_absolute_url(), {"unread": 1}).url
    assert place.endswith(f"?page=2#post-{new.pk}")
    assert see(anna, place).select_one(".unread-line + .post .bb").text == "Post 28"


def test_one_can_jump_to_any_day_or_night(topic, chatter, see):
    for title in ("Day 1", "Night 1"):
        actions.open_section(topic, title, night="Night" in title)
        chatter(topic, 30)
    jump = see(None, topic.get_absolute_url()).find("a", string="Night 1")["href"]
    divider = see(None, jump).find(id=jump.partition("#")[2])
    assert "divider-night" in divider["class"]
    assert divider.find_next(class_="bb").text == "Post 31"


def test_posts_are_counted_and_filtered_by_person_and_day(topic, anna, bram, cleo, see):
    for title, writers in (("Day 1", [anna, bram, anna, cleo]), ("Day 2", [bram, anna])):
        actions.open_section(topic, title, night=False)
        for writer in writers:
            actions.reply(writer, topic, f"{writer.username} on {title}")
    table = see(None, reverse("forum:activity", args=[topic.pk]))
    assert [[cell.text.strip() for cell in row.select("th, td")] for row in table.select("tr")] == [
        ["Name", "Total", "Day 2", "Day 1"],
        ["Anna", "3", "1", "2"],
        ["Bram", "2", "1", "1"],
        ["Cleo", "1", "0", "1"],
    ]
    assert texts(see(None, table.select("tbody a")[2]["href"])) == ["Anna on Day 1"] * 2
    both = see(None, f"/t/{topic.pk}/by/", author=[actions.own_persona(each).pk for each in (bram, cleo)])
    assert texts(both) == ["Bram on Day 1", "Cleo on Day 1", "Bram on Day 2"]


def test_a_policy_extends_the_page(topic, anna, bram, see, policy):
    theirs, mine = actions.reply(bram, topic, "Theirs"), actions.reply(anna, topic, "Mine")

    def extend_page(request, thread, posts):
        return ThreadPage(
            banner=[mark_safe("<h1>Night 3</h1>")],
            closed="The village sleeps.",
            editable=False,
            author_marks={theirs.author_id: "<dead & gone"},
            post_notes={mine.pk: mark_safe("<i>Signed up</i>")},
            post_links=[PostLink("Report", "forum:history", on_own=False)],
        )

    policy.extend_page = extend_page
    page = see(anna, topic.get_absolute_url())
    assert (texts(page, "h1"), texts(page, ".post .badge")) == (["Night 3"], ["<dead & gone"])
    assert texts(page, ".post-note i") == ["Signed up"]
    assert [link["href"] for link in page.main.find_all("a", string="Report")] == [f"/p/{theirs.pk}/history/"]
    assert not page.main.find("a", string="Edit")
    assert texts(page, "#reply .row > button") == ["Keep as a draft"]


def test_names_and_titles_stay_text(board, see):
    thread = actions.create_thread("topic", '<b id="x">', board)
    actions.open_section(thread, '<b id="x">', night=True)
    author = Persona.objects.create(name='"><b id="x">', kind="alias")
    actions.publish(thread, author, '<b id="x">', style="story", facts=['<b id="x">'])
    for path in ("", "by/", f"by/?author={author.pk}", "activity/"):
        assert not see(None, thread.get_absolute_url() + path).find(id="x")
    assert not see(None, "/search/", q="x", thread=thread.pk).find(id="x")


def test_the_poll_brings_only_what_is_new_and_marks_it_read(den, anna, bram, client_of):
    client, news = client_of(anna), reverse("forum:news", args=[den.pk])
    actions.reply(bram, den, "First")
    client.get(den.get_absolute_url())
    assert client.get(news, {"after": 1, "end": 1}).status_code == 204
    actions.reply(bram, den, "Second")
    assert "Second" not in client.get(news, {"after": 1}).text
    assert unread_counts(anna) == (1, 1)
    answer = client.get(news, {"after": 1, "end": 1}).text
    assert "Second" in answer
    assert "First" not in answer
    assert f'hx-get="{news}?after=2&amp;end=1&amp;' in answer
    assert unread_counts(anna) == (0, 0)


def test_bookmarks_are_private_and_go_with_the_right_to_read(den, anna, bram, client_of, see):
    post = actions.reply(bram, den, "Remember this")
    client_of(anna).post(reverse("forum:bookmark", args=[post.pk]), {"marked": "1"})
    assert texts(see(anna, "/bookmarks/"), ".excerpt") == ["Remember this"]
    assert "Remove the bookmark" in see(anna, den.get_absolute_url()).text
    assert "Remove the bookmark" not in see(bram, den.get_absolute_url()).text
    actions.set_members(den, [post.author])
    assert not texts(see(anna, "/bookmarks/"), ".excerpt")


def queries(client, address):
    client.get(address)
    with CaptureQueriesContext(connection) as captured:
        assert client.get(address).status_code in (200, 204)
    return [query["sql"].split()[0] for query in captured]


def test_reading_takes_a_few_queries_and_no_write_however_much_there_is(topic, den, anna, bram, chatter, client_of):
    client = client_of(anna)
    limits = {f"/t/{topic.pk}/?page=last": 5, f"/t/{den.pk}/": 6, f"/t/{topic.pk}/news/?after=999": 4}
    limits |= {"/inbox/": 5, "/boards/": 5, f"/b/{topic.board_id}/": 5}
    for _ in range(2):
        for number in range(14):
            author = Persona.objects.create(name=f"Player {number}", kind="alias", account=bram)
            room = actions.create_thread("room", "Room", members=[author, actions.own_persona(anna)])
            for thread in (topic, den, room, actions.create_thread("topic", "Talk", topic.board)):
                chatter(thread, 1, author)
        for address, limit in limits.items():
            made = queries(client, address)
            assert set(made) == {"SELECT"}
            assert len(made) <= limit, address


def test_a_public_poll_with_nothing_new_is_one_query(topic, anna, chatter, client_of, settings):
    settings.MIDDLEWARE = list(dict.fromkeys(["forum.middleware.NoNewsMiddleware", *settings.MIDDLEWARE]))
    client, poll = client_of(anna), f"/t/{topic.pk}/news/?after=0&end=1"
    assert len(queries(client, poll)) == 1
    chatter(topic, 1)
    assert "Post 1" in client.get(poll).text
