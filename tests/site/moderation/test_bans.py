from datetime import timedelta

import pytest

from forum.actions.editing import edit
from forum.actions.posting import attempt_at
from forum.policy import NotAllowed, PostDecision, policies
from moderation.policy import ModerationPolicy
from tests.site.moderation.members import conversation, start_game


def test_a_timed_ban_says_why_and_until_when_and_then_ends(mod, anna, square, time_machine):
    mod.gives(anna, "ban", "Cool down", term="3")
    with pytest.raises(NotAllowed, match=r"until 4 Mar, 12:00\. You.*Cool down"):
        anna.posts(square, "Let me in")
    time_machine.shift(timedelta(days=3, seconds=5))
    assert anna.posts(square, "Back again").number == 1


def test_a_permanent_ban_outlasts_a_timed_one_until_it_is_lifted(mod, anna, square, time_machine):
    for_good = mod.gives(anna, "ban", "Spam", term="for_good")
    mod.gives(anna, "ban", "Rude", term="1")
    with pytest.raises(NotAllowed, match=r"banned from posting\. .*Spam"):
        anna.posts(square, "Hello")
    time_machine.shift(timedelta(days=1000))
    with pytest.raises(NotAllowed):
        anna.posts(square, "Hello")
    mod.sends("lift", for_good, reason="Long ago")
    assert anna.posts(square, "Hello").number == 1


def test_a_ban_covers_private_messages_and_edits(mod, anna, bram, square):
    post = anna.posts(square, "Hello")
    mod.gives(anna, "ban")
    with pytest.raises(NotAllowed, match="banned"):
        anna.posts(conversation(anna, bram), "Psst")
    with pytest.raises(NotAllowed, match="banned"):
        edit(anna.user, post, "Buy my turnips")


def test_a_ban_never_costs_a_vote(mod, anna, bram):
    square, room = start_game(anna, bram, wolves=[anna]).threads
    mod.gives(anna, "ban")
    assert anna.posts(room, "I eat Bram").number == 1
    assert anna.posts(square, "[color=red]Bram[/color]").is_vote
    with pytest.raises(NotAllowed):
        anna.posts(square, "Just chatting")


def test_a_ban_spares_a_vote_in_whatever_order_the_policies_are_listed(mod, anna, bram, settings):
    settings.FORUM_POLICIES = settings.FORUM_POLICIES[::-1]
    policies.cache_clear()
    square, _ = start_game(anna, bram).threads
    mod.gives(anna, "ban")
    assert anna.posts(square, "[color=red]Bram[/color]").is_vote


def test_a_ban_does_not_silence_and_so_unmask_an_alias(mod, anna, bram):
    square, _ = start_game(anna, bram, anonymous=True).threads
    mod.gives(anna, "ban")
    post = anna.posts(square, "Still here")
    edit(anna.user, post, "Still here, truly")
    assert (post.author.name, post.source) == ("Mask 1", "Still here, truly")


def test_the_policy_costs_one_query_a_post_and_none_a_page(anna, square, rf, django_assert_num_queries):
    attempt, request = attempt_at(anna.user, square, "Hello", None, {}), rf.get("/")
    request.user = anna.user
    with django_assert_num_queries(1):
        ModerationPolicy().check_decision(attempt, PostDecision())
    with django_assert_num_queries(0):
        page = ModerationPolicy().extend_page(request, square, [])
    assert [link.label for link in page.post_links] == ["Report"]
