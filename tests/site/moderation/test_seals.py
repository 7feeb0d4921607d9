"""Nothing on the moderators' pages spoils a game."""

import re

import pytest
from django.core import mail

from moderation.cards import barring_card, give_red_card
from moderation.models import Sanction
from tests.site.moderation.members import Person, conversation, start_game, words

pytestmark = pytest.mark.secrecy


def all_he_sees(person, *members):
    pages = [person.get(route) for route in ("dashboard", "sanctions", "log", "record")]
    pages += [person.get("member", member.persona) for member in members]
    bodies = [re.sub(r'(value="|X-CSRFToken": ")\w{64}', "", page.text) for page in pages]
    return bodies, person.news, [letter.body for letter in mail.outbox if person.user.email in letter.to]


def test_a_playing_administrator_sees_the_same_whatever_happens_to_his_games_reports(admin, mod, other_mod, anna, bram):
    game = start_game(admin, anna, bram, wolves=[anna, bram])
    square, room = game.threads
    in_public, in_private = bram.posts(square, "I am the seer"), bram.posts(room, "Let us cheat")
    before = all_he_sees(admin, anna, bram)

    public, private = anna.reports(in_public), anna.reports(in_private)
    assert all_he_sees(admin, anna, bram) == before
    mod.upholds(public, kind="warning", reason="A role claim")
    mod.opens(private)
    mod.upholds(private, kind="red_card", reason="Cheating", hide="for_good", hide_reason="Cheating")
    give_red_card(anna.user, "Missed a night", sealed_by=game.running.key)
    warning = Sanction.objects.get(kind="warning")
    bram.sends("appeal", warning, plea="But I am the seer")
    assert all_he_sees(admin, anna, bram) == before
    tries = [
        admin.get("report", public),
        admin.sends("report", public, outcome="dismissed"),
        admin.sends("open_secrets", private, understood="on"),
        admin.get("sanction", warning),
        admin.sends("lift", warning, reason="x"),
        admin.sends("decide", warning, verdict="granted", answer="x"),
    ]
    assert {response.status_code for response in tries} == {404}

    game.end()
    assert "Let us cheat" in admin.reads("report", private)
    assert all(part in admin.reads("log") for part in ("Cheating", "A role claim", "Opened a game's secrets"))


def test_a_sealed_card_shows_to_nobody_not_even_its_giver_or_subject(mod, anna):
    game = start_game(anna)
    before = all_he_sees(mod, anna), all_he_sees(anna)
    card = mod.gives(anna, "red_card", "Told her role", sealed_by=game.running.key)
    assert "sealed until the game ends" in mod.reads("dashboard")
    assert (all_he_sees(mod, anna), all_he_sees(anna)) == before
    assert mod.get("sanction", card).status_code == anna.get("appeal", card).status_code == 404
    game.end()
    assert all("Told her role" in page for page in (anna.reads("record"), mod.reads("log"), mod.reads("sanctions")))


def test_a_room_is_opened_deliberately_on_the_record_and_for_one_moderator(mod, other_mod, anna, bram):
    game = start_game(anna, bram, wolves=[anna, bram])
    report = anna.reports(bram.posts(game.threads[1], "Let us cheat"), "My packmate cheats")
    mod.sends("open_secrets", report)
    closed = mod.reads("dashboard") + mod.reads("report", report) + words(mod.sends("report", report, outcome="upheld"))
    assert "Full Moon" in closed
    assert not re.search("Anna|Bram|cheat|wolves", closed)
    assert game.barred == []

    mod.opens(report)
    mod.opens(report)
    assert "Let us cheat" in mod.reads("report", report)
    assert game.barred == [mod.user]
    mod.upholds(report, kind="red_card", reason="Cheating", hide="for_good", hide_reason="Cheating", answer="Cheating")
    assert barring_card(bram.user, []) is None
    seen_by_the_other = other_mod.reads("log") + other_mod.reads("sanctions") + other_mod.reads("member", bram.persona)
    assert "Opened a game's secrets : See the report Full Moon Maud" in seen_by_the_other
    assert "Cheating" not in seen_by_the_other
    game.end()
    assert barring_card(bram.user, [])


@pytest.mark.parametrize(("fields", "is_read"), [({"tells_secret": "on"}, False), ({}, True)])
def test_a_reporter_can_seal_his_report_of_a_public_post(mod, anna, bram, fields, is_read):
    square, _ = start_game(anna, bram).threads
    report = anna.reports(bram.posts(square, "I am the seer"), "No, I am", **fields)
    assert ("No, I am" in mod.reads("report", report)) is is_read


def test_the_outcome_of_a_games_report_waits_for_its_end(mod, anna, bram):
    game = start_game(anna, bram)
    mod.upholds(anna.reports(bram.posts(game.threads[0], "I am the seer")), answer="A true claim")
    assert "Dealt with" in anna.reads("record")
    assert not re.search("was right|true claim", anna.reads("record"))
    game.end()
    assert "The outcome of your report" in anna.news
    assert "The report was right Against the rules A true claim" in anna.reads("record")


def test_an_alias_is_never_tied_to_its_account_before_the_end(mod, anna, bram):
    mod.gives(bram, "warning", "An old offence")
    game = start_game(anna, bram, anonymous=True)
    report = anna.reports(bram.posts(game.threads[0], "You turnip"))
    mod.opens(report)
    assert not re.search("Bram|old offence", mod.reads("report", report))
    mod.upholds(report, kind="ban", reason="Insults", hide="for_good", hide_reason="Insults")
    hidden = Sanction.objects.get(kind="hidden_post")
    bram.sends("appeal", hidden, plea="A term of endearment")
    mod.reads("dashboard")
    for page in (mod.reads("dashboard"), mod.reads("sanction", hidden)):
        assert "Mask 2" in page
        assert "Bram" not in page
    assert "Hidden post · Mask 2" in mod.reads("log")
    assert not re.search("Insults|Full Moon", mod.reads("member", bram.persona))
    game.end()
    assert "Posting ban In force Insults" in mod.reads("member", bram.persona)
    assert "Hidden post In force Insults" in mod.reads("member", bram.persona)


@pytest.mark.parametrize("anonymous", [False, True])
@pytest.mark.parametrize("bram_plays", [False, True])
def test_a_playing_moderator_hears_nothing_of_a_players_conversation(mod, anna, bram, anonymous, bram_plays):
    post = anna.posts(conversation(anna, bram), "I am the Owl, and a wolf")
    game = start_game(mod, anna, *[bram] * bram_plays, anonymous=anonymous)
    report = bram.reports(post)
    assert (mod.get("report", report).status_code, mod.news) == (404, [])
    game.end()
    assert "I am the Owl" in mod.reads("report", report)


def test_a_reporter_cannot_tell_who_plays_in_an_anonymous_game(mod, anna, bram):
    cora = Person("Cora")
    start_game(anna, anonymous=True)
    reports = [cora.reports(each.posts(conversation(each, cora), "Hi")) for each in (anna, bram)]
    assert [list(each.seals.values_list("title", "secret")) for each in reports] == [[("Full Moon", False)]] * 2


def test_anyone_can_mark_hearsay_as_a_secret(mod, other_mod, anna, bram, square):
    start_game(mod)
    post = anna.posts(square, "Maud told me that she is a wolf")
    assert "tells_secret" in bram.get("report_post", post).text
    report = bram.reports(post, "It is true", tells_secret="on")
    assert mod.get("report", report).status_code == 404
    assert "It is true" not in other_mod.reads("report", report)


def test_an_opened_report_does_not_name_the_account_of_a_masked_reporter(mod, anna, bram):
    game = start_game(anna, bram, wolves=[anna, bram], anonymous=True)
    report = anna.reports(bram.posts(game.threads[1], "Mask 1 is a turnip"), "He means me")
    mod.opens(report)
    for page in (mod.reads("dashboard"), mod.reads("report", report)):
        assert "He means me" in page
        assert "Anna" not in page
    game.end()
    assert "Reported by Anna" in mod.reads("report", report)


def test_a_card_from_two_games_waits_for_both(mod, anna, bram):
    post = bram.posts(conversation(anna, bram), "I am a wolf in both")
    games = [start_game(anna, bram, title=title) for title in ("First", "Second")]
    report = anna.reports(post)
    mod.opens(report)
    mod.upholds(report, kind="red_card", reason="Told his roles")
    games[0].end()
    assert barring_card(bram.user, []) is None
    games[1].end()
    assert barring_card(bram.user, [])


def test_a_game_does_not_keep_a_moderator_from_other_reports(mod, anna, bram, square):
    start_game(mod, anna)
    cora = Person("Cora")
    assert "Rude" in mod.reads("report", cora.reports(bram.posts(conversation(bram, cora), "Rude")))
    in_public = anna.posts(square, "Buy pills")
    assert mod.get("report", cora.reports(in_public, "She does that as a wolf")).status_code == 404
    assert "Buy pills" in mod.reads("report", mod.reports(in_public))


def test_a_report_is_sealed_by_default_unless_a_moderator_from_outside_the_game_makes_it(mod, other_mod, anna, bram):
    post = bram.posts(start_game(anna, bram, mod).threads[0], "I am the seer")
    ticked = [" checked" in person.get("report_post", post).text for person in (anna, mod, other_mod)]
    assert ticked == [True, True, False]
