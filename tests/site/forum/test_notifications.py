import re

import pytest
from django.test import Client

from forum import actions
from forum.markup import quote
from forum.models import Persona
from forum.notifications import notify, notify_all
from forum.unread import unread_counts
from tests.factories import UserFactory


def kinds(user):
    return sorted(user.notifications.values_list("kind", flat=True))


def test_a_mail_is_in_the_readers_language_and_gives_nothing_away(den, anna, bram, mailoutbox, client_of, settings):
    bram.language = "nl"
    bram.save()
    post = actions.reply(anna, den, "We eat Cleo")
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == ([bram.email], "[Werewolf] Een privébericht")
    assert not re.search(f"Cleo|Anna|wolves|{den.pk}|{post.pk}", f"{mail.body} {mail.extra_headers}")
    link = re.search(rf"{settings.SITE_URL}(\S+)", mail.body)[1]
    assert client_of(bram).get(link).url == post.get_absolute_url()
    assert client_of(anna).get(link).url == "/notifications/"
    assert "login" in client_of(None).get(link).url


def test_a_busy_thread_tells_once_until_it_is_read(topic, anna, bram, see, mailoutbox):
    actions.follow(bram, topic)
    actions.follow(anna, topic)
    for _ in range(3):
        actions.reply(anna, topic, "News")
    assert (kinds(anna), kinds(bram), len(mailoutbox)) == ([], ["followed"], 1)
    see(bram, topic.get_absolute_url())
    assert unread_counts(bram).notifications == 0
    actions.reply(anna, topic, "More")
    assert len(mailoutbox) == 2


def test_each_mention_and_quote_is_listed_and_the_first_of_each_is_mailed(topic, anna, bram, mailoutbox):
    post = actions.reply(bram, topic, "I am no wolf")
    for text in ("@bram?", "Well, @Bram!", quote("Bram", post.pk, post.source) + "@Bram", "[quote]@Bram[/quote]"):
        actions.reply(anna, topic, text)
    assert (kinds(bram), len(mailoutbox)) == (["mention", "mention", "quote"], 2)


@pytest.mark.parametrize("typed", ['@"Łucja de Vries"', "@łucja de vries, look", "@Lucja de Vries"])
def test_a_name_with_spaces_and_accents_can_be_mentioned(topic, anna, typed):
    short, long = UserFactory(username="Łucja"), UserFactory(username="Łucja de Vries")
    actions.reply(anna, topic, typed)
    assert (kinds(short), kinds(long)) == ([], ["mention"])


def test_nobody_hears_of_a_thread_that_he_cannot_read(topic, den, anna, cleo):
    post = actions.reply(cleo, topic, "I am the seer")
    actions.reply(anna, den, quote("Cleo", post.pk, post.source) + "We eat @Cleo")
    assert kinds(cleo) == []


def test_an_alias_is_reached_under_its_own_name_and_names_only_itself(topic, anna, bram, client_of):
    fox, owl = (Persona.objects.create(name=n, kind="alias", account=a) for n, a in (("Fox", anna), ("Owl", bram)))
    actions.publish(topic, owl, "Hoo")
    actions.publish(topic, fox, "@Owl, speak")
    assert bram.notifications.get().subject == "Fox · Wakkerdam"
    offered = client_of(anna).get("/compose/mentions/", {"thread": topic.pk}).json()
    assert offered == {"names": ["Fox", "Owl", "Anna", "Bram"]}


def test_a_quiet_post_tells_nobody_and_can_be_no_news(den, anna, bram, narrator):
    for _ in range(2):
        actions.publish(den, narrator, "Counted", quiet=True, read_by=[actions.own_persona(anna)])
    assert (unread_counts(anna), unread_counts(bram)) == ((0, 0), (1, 0))


def test_no_news_does_not_bury_an_unread_message(den, anna, bram, narrator):
    actions.reply(bram, den, "A question")
    actions.publish(den, narrator, "Counted", quiet=True, read_by=[actions.own_persona(anna)])
    assert unread_counts(anna).inbox == 1


def test_preferences_choose_the_site_and_the_mail_for_each_kind(anna, client_of, see, mailoutbox):
    client_of(anna).post("/notifications/preferences/", {"site": ["role"], "mail": ["result"]})
    for kind in ("role", "result", "reminder"):
        notify(anna, kind, url="/", subject=f"About a {kind}")
    assert [mail.subject for mail in mailoutbox] == ["[Werewolf] News from a game"]
    assert unread_counts(anna).notifications == 1
    assert [row.text for row in see(anna, "/notifications/").select(".unread a")] == ["About a role"]
    assert unread_counts(anna).notifications == 0


def test_one_click_unsubscribes_without_a_session_and_a_scanner_does_not(anna, mailoutbox):
    mail_program = Client(enforce_csrf_checks=True)
    notify(anna, "result", url="/", subject="Day 1")
    link = mailoutbox[0].extra_headers["List-Unsubscribe"].strip("<>")
    mail_program.get(link)
    notify(anna, "result", url="/", subject="Day 2")
    mail_program.post(link, {"List-Unsubscribe": "One-Click"})
    notify(anna, "result", url="/", subject="Day 3")
    assert (len(mailoutbox), unread_counts(anna).notifications) == (2, 3)


def test_forty_people_are_told_in_a_few_queries(db, mailoutbox, django_assert_max_num_queries):
    people = UserFactory.create_batch(40)
    with django_assert_max_num_queries(5):  # One of them looks for devices to push to.
        notify_all(people, "result", url="/", subject="Day 1")
    assert len(mailoutbox) == 40
