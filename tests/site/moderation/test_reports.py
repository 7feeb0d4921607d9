from datetime import timedelta

import pytest
from django.core import mail

from forum.actions.editing import edit
from forum.models import Picture
from moderation.models import Report, Sanction
from moderation.sanctions import show_expired_posts
from tests.site.moderation.members import address, conversation, words


def test_a_report_queues_with_its_context_and_the_reporter_hears_the_outcome(mod, anna, bram, square):
    anna.posts(square, "Nice weather")
    report = anna.reports(bram.posts(square, "You are a turnip"), "He insults me")
    assert mod.news == ["A report is waiting"]
    assert "He insults me" in mod.reads("dashboard")
    assert all(part in mod.reads("report", report) for part in ("Nice weather", "You are a turnip", "Reported by Anna"))
    assert "Waiting" in anna.reads("record")

    mod.upholds(report, kind="warning", reason="No insults", answer="We spoke to him")
    assert "Nothing is waiting" in mod.reads("dashboard")
    assert anna.news == ["Your report has been dealt with"]
    assert "The report was right He insults me We spoke to him" in anna.reads("record")
    assert "No insults" in bram.reads("record")
    assert "Anna" not in bram.reads("record")
    assert not any("insult" in letter.body + letter.subject for letter in mail.outbox)


def test_a_dismissed_report_touches_nobody(mod, anna, bram, square):
    report = anna.reports(bram.posts(square, "Hello"))
    assert "You chose a penalty" in words(mod.sends("report", report, outcome="dismissed", kind="ban", reason="Oops"))
    mod.sends("report", report, outcome="dismissed")
    assert "No rule was broken" in anna.reads("record")
    assert "Report dismissed" in mod.reads("log")
    assert (bram.news, Sanction.objects.count()) == ([], 0)


def test_a_private_message_is_shown_with_a_few_around_it_and_nothing_later(mod, anna, bram, time_machine):
    talk = conversation(anna, bram)
    posts = [bram.posts(talk, f"message-{number}") for number in range(1, 7)]
    report = anna.reports(posts[4])
    time_machine.shift(1)
    anna.posts(talk, "message-7")
    page = mod.reads("report", report)
    assert [number for number in range(1, 8) if f"message-{number}" in page] == [2, 3, 4, 5, 6]


def test_nobody_reports_what_he_cannot_read(mod, anna, bram):
    post = bram.posts(conversation(anna, bram), "Private")
    assert mod.sends("report_post", post, reason="Let me see").status_code == 404


def test_a_reported_private_picture_is_shown_and_no_other(mod, anna, bram):
    talk = conversation(anna, bram)
    sent, other = (Picture.objects.create(owner=bram.user, thread=talk, webp=webp) for webp in (b"sent", b"other"))
    report = anna.reports(bram.posts(talk, f"[img]{sent.get_absolute_url()}[/img]"))
    assert address("picture", report, sent) in mod.get("report", report).text
    assert mod.get("picture", report, sent).content == b"sent"
    assert mod.get("picture", report, other).status_code == 404


def test_an_edit_wipes_no_evidence(mod, anna, bram, square, time_machine):
    post = bram.posts(square, "You are a turnip")
    report = anna.reports(post)
    time_machine.shift(1)
    edit(bram.user, post, "You are a treasure")
    assert "You are a turnip This is the post as it was reported" in mod.reads("report", report)


def test_reports_of_one_post_are_judged_once(mod, other_mod, anna, bram, square):
    post = bram.posts(square, "Spam")
    first, second = anna.reports(post, "Spam!"), other_mod.reports(post, "Adverts")
    assert "Adverts" in mod.reads("report", first)
    mod.upholds(first, kind="ban", reason="Spam")
    late = words(other_mod.sends("report", second, outcome="upheld", kind="ban", reason="My own words"))
    assert "already been dealt with" in late
    assert "My own words" in late
    assert Sanction.objects.count() == 1
    assert "The report was right" in other_mod.reads("record")


def test_a_moderator_goes_straight_from_a_post_to_his_decision(mod, bram, square):
    response = mod.sends("report_post", bram.posts(square, "Spam"), reason="Adverts")
    assert response.url == address("report", Report.objects.get())
    assert mod.news == []


def test_a_report_about_a_moderator_goes_to_the_others(mod, other_mod, anna, square):
    report = anna.reports(mod.posts(square, "I am the law"))
    assert (mod.get("report", report).status_code, mod.news) == (404, [])
    other_mod.upholds(report, answer="Thanks, Anna")
    assert "Anna" not in mod.reads("log")


def test_the_only_moderator_sees_a_report_about_himself(mod, anna, square):
    assert "I am the law" in mod.reads("report", anna.reports(mod.posts(square, "I am the law")))


def test_hiding_a_vote_leaves_it_a_vote_and_lifting_shows_it_again(mod, anna, bram, square):
    post = bram.posts(square, "[color=red]Anna[/color], you turnip")
    report = anna.reports(post)
    assert "Give a reason" in words(mod.sends("report", report, outcome="upheld", hide="for_good"))
    mod.upholds(report, hide="for_good", hide_reason="No insults")
    post.refresh_from_db()
    assert (post.hidden, post.html, post.is_vote) == (True, "", True)
    assert "Hidden post In force No insults" in bram.reads("record")
    assert "already hidden" in words(anna.sends("report_post", post, reason="Again"))
    mod.sends("lift", Sanction.objects.get(), reason="A joke between friends")
    post.refresh_from_db()
    assert "you turnip" in post.html


@pytest.mark.parametrize(("days", "hidden"), [(2, True), (4, False)])
def test_a_post_hidden_for_a_time_comes_back(mod, anna, bram, square, time_machine, days, hidden):
    post = bram.posts(square, "The butler did it")
    mod.upholds(anna.reports(post), hide="3", hide_reason="A spoiler")
    time_machine.shift(timedelta(days=days))
    show_expired_posts()
    post.refresh_from_db()
    assert post.hidden is hidden


def test_a_new_account_cannot_flood_the_bench_and_a_double_click_is_one_report(anna, bram, square):
    post = bram.posts(square, "Hello")
    assert anna.reports(post) == anna.reports(post)
    answers = [anna.sends("report_post", post, reason=f"Complaint {number}") for number in range(8)]
    assert Report.objects.count() == 5
    assert "a little fast" in words(answers[-1])
    assert "Complaint 7" in words(answers[-1])


@pytest.mark.parametrize("reason", ["", " \n ", "x" * 2001, "a\0b"])
def test_a_report_needs_a_usable_reason(anna, bram, square, reason):
    assert "errorlist" in anna.sends("report_post", bram.posts(square, "Hello"), reason=reason).text
    assert not Report.objects.exists()


def test_what_people_type_stays_text(mod, anna, bram, square):
    typed = "<b>a'b\"c</b>"
    report = anna.reports(bram.posts(square, "Hello"), typed)
    queue = mod.reads("dashboard")
    mod.upholds(report, kind="ban", reason=typed, answer=typed)
    pages = [queue, mod.reads("report", report), mod.reads("log"), anna.reads("record"), bram.reads("record")]
    assert all(typed in page for page in pages)
