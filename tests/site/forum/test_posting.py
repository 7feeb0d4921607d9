from datetime import timedelta
from types import SimpleNamespace

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from forum import actions, rates
from forum.models import Persona, Thread
from forum.policy import NotAllowed, PostDecision, PostPreview
from tests.factories import PASSWORD


def test_a_reply_is_shown_where_the_form_leads(topic, anna, send, see, chatter):
    chatter(topic, 30)
    page = see(anna, send(anna, topic, "[b]Good[/b] <morning>").url)
    assert page.select(".post .bb")[-1].decode_contents() == "<strong>Good</strong> &lt;morning&gt;"


def test_a_double_click_posts_once(topic, anna, send):
    first, second = (send(anna, topic, "Hello", token="t") for _ in range(2))
    assert first.url == second.url
    assert topic.posts.count() == 1


def test_the_second_click_is_not_refused_for_what_the_first_did(topic, anna, send, policy, refuse):
    first = send(anna, topic, "Farewell", token="t")
    policy.check_post = refuse
    assert send(anna, topic, "Farewell", token="t").url == first.url


def test_going_back_to_an_old_form_can_change_a_vote_and_change_it_back(topic, anna, send):
    for text in ("Bram", "Cleo", "Bram"):
        send(anna, topic, text, token="t")
    assert [post.source for post in topic.posts.order_by("number")] == ["Bram", "Cleo", "Bram"]


def test_a_policy_sees_the_form_and_decides_how_the_post_is_stored(topic, anna, send, see, policy):
    def check_post(attempt):
        alias = Persona.objects.create(name="Red Fox", kind="alias", account=attempt.user)
        return PostDecision(author=alias, is_vote=True, facts=[f"Counted for <{attempt.fields['step']}>"])

    policy.check_post = check_post
    send(anna, topic, "[color=blue]Bram[/color]", step="day 1")
    post = see(None, topic.get_absolute_url()).select_one(".post")
    assert post.select_one(".post-author").text == "Red Fox"
    assert post.select_one(".bb-vote").text == "Bram"
    assert post.select_one(".post-facts").text == "Counted for <day 1>"


def test_a_post_commits_with_what_its_policy_writes_or_not_at_all(topic, anna, policy, refuse):
    heard = []
    policy.check_post = lambda attempt: PostDecision(after_post=[SimpleNamespace(run=refuse)])
    policy.refused = lambda attempt, refusal: heard.append(attempt.source)
    with pytest.raises(NotAllowed):
        actions.reply(anna, topic, "Hello")
    assert (topic.posts.count(), Thread.objects.get().post_count, heard) == (0, 0, ["Hello"])


@pytest.mark.parametrize(
    ("text", "reason"),
    [("x" * 50_001, "too long"), ("[quote]" * 1000, "inside each other"), ("\n</textarea>&amp;", "said the policy")],
    ids=["long", "deep", "refused"],
)
def test_a_refused_post_comes_back_whole_and_stays_as_a_draft(topic, anna, send, see, policy, refuse, text, reason):
    policy.check_post = refuse
    assert reason in send(anna, topic, text).text
    assert see(anna, topic.get_absolute_url()).textarea.text == f"\n{text}"
    del policy.check_post
    send(anna, topic, "Short")
    assert see(anna, topic.get_absolute_url()).textarea.text == "\n"


def test_an_empty_post_is_refused_and_a_nul_is_dropped(topic, anna, send):
    assert "Write something first" in send(anna, topic, " \x00\n").text
    send(anna, topic, "a\x00b\r\nc")
    assert topic.posts.get().source == "ab\nc"


@pytest.mark.parametrize("route", ["forum:reply", "forum:draft"])
def test_text_sent_after_the_log_in_expired_is_back_after_logging_in(den, anna, client, route):
    to_log_in = client.post(reverse(route, args=[den.pk]), {"text": "We eat Cleo"})
    page = client.post(to_log_in.url, {"login": "Anna", "password": PASSWORD}, follow=True)
    assert "We eat Cleo</textarea>" in page.text
    assert not den.posts.exists()


def test_a_preview_says_how_a_post_would_count_and_writes_nothing(topic, anna, client_of, policy):
    policy.preview = lambda attempt: PostPreview(f"A vote for {attempt.source}")
    page = client_of(anna).post(reverse("forum:preview"), {"text": "<Bram>", "reply_to": topic.pk})
    assert "A vote for &lt;Bram&gt;" in page.text
    assert not topic.posts.exists()


def test_the_sites_own_post_is_never_refused(topic, narrator):
    assert actions.publish(topic, narrator, "<" * 50_001).html == "&lt;" * 50_001


def test_an_edit_keeps_its_history_and_a_policy_can_forbid_it(topic, anna, bram, client_of, see, policy, refuse):
    post = actions.reply(anna, topic, "I trust Bram")
    edit = reverse("forum:edit", args=[post.pk])
    assert client_of(bram).post(edit, {"text": "I am a wolf"}).status_code == 403
    client_of(anna).post(edit, {"text": "I never trusted Bram"})
    policy.check_edit = refuse
    assert "Third try</textarea>" in client_of(anna).post(edit, {"text": "Third try"}).text

    link = see(None, topic.get_absolute_url()).find("a", string="edited")
    assert [text.text for text in see(None, link["href"]).select(".bb")] == ["I never trusted Bram", "I trust Bram"]


def spend_all(user, kind):
    for count in range(1000):
        try:
            rates.spend(user, kind)
        except NotAllowed:
            return count
    return None


def test_a_new_account_has_less_and_a_rate_grows_back(anna, bram):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert spend_all(anna, "post") == 20
        assert (spend_all(bram, "post"), spend_all(anna, "report")) == (20, 5)
        clock.shift(60)
        assert spend_all(anna, "post") == 2
        clock.shift(timedelta(days=2))
        assert spend_all(anna, "post") == 60


def test_a_first_vote_is_spared_the_rate(topic, anna, send, policy, settings):
    settings.FORUM_NEW_ACCOUNT_RATES = {"post": (1, 600)}
    send(anna, topic, "One")
    assert "a little fast" in send(anna, topic, "Two").text
    policy.check_post = lambda attempt: PostDecision(spares_rate=True)
    assert send(anna, topic, "My vote").status_code == 302


def test_a_private_picture_is_not_posted_where_others_could_not_see_it(topic, den, anna, cleo, send):
    private, public = (f"[img]/pictures/{thread.pictures.create(webp=b'').pk}/[/img]" for thread in (den, topic))
    page = send(anna, topic, private).text
    assert "from a private thread" in page
    assert private in page
    assert [send(anna, den, text).status_code for text in (private, public)] == [302, 302]
    # To an outsider it is like a picture that does not exist.
    assert send(cleo, topic, private).status_code == 302
