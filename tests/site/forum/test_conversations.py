import pytest
from django.urls import reverse

from forum import actions
from forum.models import Thread


@pytest.fixture
def write(client_of):
    def written(sender, to, **fields):
        return client_of(sender).post("/inbox/new/", {"to": to, "title": "Psst", "text": "A secret", **fields})

    return written


def test_a_message_reaches_the_inboxes_of_those_named_once(anna, bram, cleo, write, see):
    first, second = (write(anna, " bram, @CLEO,", token="t") for _ in range(2))
    assert first.url == second.url
    assert Thread.objects.get().post_count == 1
    (row,) = see(bram, "/inbox/").select("li.unread")
    assert "Anna, Cleo" in row.text
    assert "A secret" in see(bram, row.a["href"]).text
    assert not see(bram, "/inbox/").select("li.unread")


@pytest.mark.parametrize(("to", "reason"), [("Bra", "Did you mean Bram?"), ("Anna", "other than yourself")])
def test_a_wrong_name_is_asked_back_with_the_text_kept(anna, bram, write, to, reason):
    page = write(anna, to).text
    assert reason in page
    assert "A secret</textarea>" in page
    assert not Thread.objects.exists()


def test_a_policy_is_asked_before_a_conversation_and_before_each_message(anna, bram, write, send, policy, refuse):
    write(anna, "Bram")
    policy.check_conversation = refuse
    assert "said the policy" in write(anna, "Bram").text
    assert "said the policy" in send(bram, Thread.objects.get(), "Reply").text


def test_an_edit_cannot_say_what_a_message_may_not(anna, bram, write, client_of, policy, refuse):
    write(anna, "Bram")
    post = Thread.objects.get().posts.get()
    policy.check_conversation = refuse
    assert "said the policy" in client_of(anna).post(f"/p/{post.pk}/edit/", {"text": "I am the seer"}).text
    assert Thread.objects.get().posts.get().source == "A secret"


def test_a_block_stops_conversations_old_and_new_but_not_a_room(anna, bram, den, write, send, client_of):
    write(anna, "Bram")
    talk = Thread.objects.get(kind="conversation")
    block = reverse("forum:block", args=[actions.own_persona(anna).pk])
    client_of(bram).post(block, {"blocked": "1"})
    assert "cannot be delivered" in write(anna, "Bram").text
    assert "cannot be delivered" in send(anna, talk, "Hello?").text
    assert send(anna, den, "Whom do we eat?").status_code == 302
    client_of(bram).post(block)
    assert send(anna, talk, "Hello?").status_code == 302


def test_a_conversation_can_be_left_and_a_room_cannot(anna, bram, den, write, send, client_of):
    write(anna, "Bram")
    talk, client = Thread.objects.get(kind="conversation"), client_of(bram)
    client.post(reverse("forum:leave", args=[talk.pk]))
    assert client.get(talk.get_absolute_url()).status_code == 404
    assert "Nobody else is left" in send(anna, talk, "Hello?").text
    assert client.post(reverse("forum:leave", args=[den.pk])).status_code == 404
