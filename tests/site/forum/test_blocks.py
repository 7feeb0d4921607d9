import pytest

from forum import actions
from forum.actions.profile import set_block
from forum.actions.starting import start_conversation
from forum.markup import quote
from forum.models import Persona
from forum.unread import unread_counts


@pytest.fixture(autouse=True)
def _bram_blocks_anna(anna, bram):
    set_block(bram, anna, blocked=True)


def test_a_block_works_both_ways(anna, bram, send):
    talk = actions.create_thread("conversation", "Us", members=map(actions.own_persona, (anna, bram)))
    assert "You have blocked Anna" in send(bram, talk, "Go away").text
    assert "cannot be delivered" in send(anna, talk, "Hello?").text
    assert not talk.posts.exists()


def test_a_group_goes_on_and_nobody_is_told(anna, bram, cleo, see):
    talk = start_conversation(anna, [actions.own_persona(bram), actions.own_persona(cleo)], "Party", "Come, @Bram")
    assert (unread_counts(cleo), unread_counts(bram)) == ((1, 1), (0, 0))
    for user in (anna, cleo):
        page = see(user, talk.get_absolute_url()).main.text
        assert "Come" in page
        assert "block" not in page
    assert "Party" not in see(bram, "/inbox/").text
    assert "Come" not in see(bram, talk.get_absolute_url()).text


def test_mentions_and_quotes_stop_but_not_in_a_room_or_from_an_alias(anna, bram, topic, den):
    his = actions.reply(bram, topic, "Hello, @Anna")
    actions.reply(anna, topic, f"{quote('Bram', his.pk, 'Hello')} @Bram")
    assert not anna.notifications.exists()
    assert not bram.notifications.exists()
    actions.reply(anna, den, "@Bram")
    actions.publish(topic, Persona.objects.create(account=anna, name="Owl", kind="alias"), "@Bram")
    assert bram.notifications.filter(kind="mention").count() == 2
