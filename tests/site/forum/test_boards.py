import pytest
from django.urls import reverse

from forum import actions
from forum.models import Board, Thread
from tests.factories import BoardFactory, UserFactory


@pytest.fixture
def administrator(client_of):
    return client_of(UserFactory(is_superuser=True))


@pytest.fixture
def arrange(client_of):
    moderator = client_of(UserFactory(is_moderator=True))
    return lambda thread, change, **fields: moderator.post(f"/t/{thread.pk}/arrange/", {"change": change, **fields})


def titles(page, selector=".row-title"):
    return [link.text for link in page.select(selector)]


def test_a_new_site_gets_one_first_board(db):
    assert actions.first_board() == actions.first_board() == Board.objects.get()


def test_the_administrator_creates_orders_and_closes_boards(administrator, anna, see):
    for name in ("Games", "Pub", "Archive"):
        administrator.post("/boards/manage/", {"name": name})
    manage = {board.name: reverse("forum:manage_board", args=[board.pk]) for board in Board.objects.all()}
    administrator.post(manage["Archive"], {"change": "up"})
    administrator.post(manage["Pub"], {"name": "Tavern", "members_only": "on"})
    assert titles(see(anna, "/boards/"), "h2 a") == ["Games", "Archive", "Tavern"]
    assert titles(see(None, "/boards/"), "h2 a") == ["Games", "Archive"]


def test_only_an_empty_board_can_be_deleted(administrator, topic):
    for board in (topic.board, BoardFactory()):
        administrator.post(reverse("forum:manage_board", args=[board.pk]), {"change": "delete"})
    assert list(Board.objects.all()) == [topic.board]


def test_a_member_manages_nothing(topic, anna, client_of):
    for address in ("/boards/manage/", f"/b/{topic.board_id}/manage/", f"/t/{topic.pk}/arrange/"):
        assert client_of(anna).post(address, {"name": "Mine", "change": "lock"}).status_code == 403


def test_a_topic_is_started_once_and_not_at_all_if_refused(board, anna, client_of, policy, refuse):
    def start(text):
        return client_of(anna).post(f"/b/{board.pk}/new/", {"title": "Hello", "text": text, "token": "t"})

    assert "Write something first" in start("").text
    assert start("First!").url == start("First!").url
    policy.check_new_thread = refuse
    assert "Second!</textarea>" in start("Second!").text
    assert Thread.objects.get().posts.get().source == "First!"


def test_a_pinned_thread_comes_first_and_a_locked_one_takes_no_post(topic, board, anna, arrange, see, send):
    actions.reply(anna, actions.create_thread("topic", "Newer", board), "Hello")
    assert titles(see(None, board.get_absolute_url())) == ["Newer", "Wakkerdam"]
    arrange(topic, "pin")
    arrange(topic, "lock")
    assert titles(see(None, board.get_absolute_url())) == ["Wakkerdam", "Newer"]
    assert "My words</textarea>" in send(anna, topic, "My words").text
    arrange(topic, "unlock")
    assert send(anna, topic, "My words").status_code == 302


def test_opened_rooms_move_with_their_thread_and_closed_ones_stay_closed(board, arrange):
    game, opened = (actions.create_thread(kind, "Game", board, owner="game") for kind in ("topic", "room"))
    closed, elsewhere = actions.create_thread("room", "Den", owner="game"), BoardFactory(members_only=True)
    arrange(game, "move", board=elsewhere.pk)
    assert dict(Thread.objects.values_list("pk", "board")) == {
        game.pk: elsewhere.pk,
        opened.pk: elsewhere.pk,
        closed.pk: None,
    }


def test_a_policy_can_keep_a_thread_from_being_locked(topic, arrange, policy, refuse):
    policy.check_arranging = refuse
    assert "said the policy" in arrange(topic, "lock").text
    assert not Thread.objects.get().locked


def test_the_forum_shows_each_boards_latest_topics_and_counts_them_all(board, anna, client_of, clock):
    BoardFactory(name="Empty")
    for number in range(6):
        clock.shift(60)
        topic = actions.create_thread("topic", f"Village {number}", board)
        actions.publish(topic, actions.own_persona(anna), "Hello")
    actions.publish(topic, actions.own_persona(anna), "Again")
    actions.create_thread("room", "An opened room", board)
    page = client_of(anna).get(reverse("forum:boards")).text
    assert [number for number in range(6) if f"Village {number}" in page] == [2, 3, 4, 5]
    assert "6 threads, 7 posts" in page
    assert "0 threads, 0 posts" in page
