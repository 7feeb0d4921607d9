"""Where the sign-up list meets unclear posts, red cards, the deal and the running game."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from forum import actions as forum
from forum.policy import NotAllowed
from game_core import RULESETS
from moderation import cards
from moderation.models import LOCKING_OUT
from moderation.sanctions import Penalty, end, impose
from tests.play import announce, member
from tests.site.games.test_signups import DECK, NAMES, lists, post
from werewolf.games.conduct.secrets import GameSecrets
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.dealing import seating, starting
from werewolf.games.signup import signups


@pytest.fixture
def game(db, clock):
    return announce("weerwolven", DECK, language="nl")


@pytest.fixture
def page(client_of):
    def read(game, name):
        return BeautifulSoup(client_of(member(name)).get(game.signup_thread.get_absolute_url()).text, "html.parser")

    return read


def offered(page, post):
    field = page.select_one(f"input[name=post][value='{post.pk}']")
    return [button["value"] for button in field.find_parent("form").select("button")] if field else []


def fill(game, names=NAMES[:6]):
    for name in names:
        post(game, name, "ik doe mee")


def test_an_unread_post_offers_its_writer_the_place_of_its_time(game, clock, page, client_of):
    post(game, "Anna", "ik doe mee")
    clock.shift(60)
    unclear = post(game, "Bert", "Vooruit dan maar weer met de geit")
    clock.shift(60)
    post(game, "Cas", "ik doe mee")
    assert (offered(page(game, "Bert"), unclear), offered(page(game, "Cas"), unclear)) == (["join", "reserve"], [])
    tap = {"wish": "join", "post": unclear.pk}
    for name in ("Dina", "Bert", "Bert"):
        client_of(member(name)).post(f"/game/{game.pk}/sign-up/", tap)
    assert lists(game)[0] == ["Anna", "Bert", "Cas"]
    assert offered(page(game, "Bert"), unclear) == []


def test_an_old_post_does_not_win_back_a_place_that_was_given_up(game, clock, page):
    chat = post(game, "Anna", "Mooi verhaal")
    for text in ("ik doe mee", "Ik doe niet mee"):
        clock.shift(60)
        post(game, "Anna", text)
    assert (lists(game), offered(page(game, "Anna"), chat)) == ([[], [], ["Anna"]], [])
    with pytest.raises(NotAllowed, match="no longer"):
        signups.sign_up(game.pk, member("Anna"), "join", chat.pk)


def test_me_too_joins_only_after_a_signup(game):
    post(game, "Anna", "ik doe mee")
    post(game, "Bert", "Ik ook!")
    post(game, "Cas", "Ik heb tentamens")
    post(game, "Dina", "Ik ook!")
    assert lists(game)[0] == ["Anna", "Bert"]


def test_a_card_takes_someone_off_the_list_and_tells_only_him_why(game, page):
    fill(game, NAMES[:7])
    cards.give_red_card(member("Anna"), "Claimed seer", sealed_by="earlier game")
    assert lists(game) == [NAMES[:6], ["Gijs"], []]
    cards.unseal("earlier game")
    assert lists(game) == [NAMES[1:7], [], []]
    assert ["Claimed seer" in page(game, name).text for name in ("Anna", "Bert", "Leader")] == [True, False, False]
    seating.deal(game.pk)
    assert member("Anna").notifications.filter(subject__contains="you have no seat").exists()


def test_a_lifted_card_gives_the_place_back(game):
    fill(game)
    end(cards.give_red_card(member("Anna"), "A mistake"), "")
    assert lists(game)[0] == NAMES[:6]


def test_a_card_bars_from_the_whole_of_the_game_that_uses_it_up(game):
    cards.give_red_card(member("Hein"), "Claimed seer")
    fill(game)
    seating.deal(game.pk)
    starting.start(game.pk)
    with pytest.raises(NotAllowed, match="keeps you out of this game"):
        signups.sign_up(game.pk, member("Hein"), "reserve")
    signups.sign_up(announce("weerwolven", DECK, board=game.board).pk, member("Hein"), "join")


def test_a_game_that_someone_plays_in_does_not_use_up_his_card(game):
    fill(game)
    seating.deal(game.pk)
    card = cards.give_red_card(member("Anna"), "Claimed seer")
    starting.start(game.pk)
    assert cards.barring_card(member("Anna"), []) == card


def test_after_the_deal_an_outsider_is_a_reserve_and_a_player_is_sent_to_the_leader(game, page):
    fill(game)
    seating.deal(game.pk)
    post(game, "Hein", "ik doe mee")
    assert "Read as: reserve" in page(game, "Hein").text
    with pytest.raises(NotAllowed, match="write to the leader"):
        post(game, "Anna", "Ik moet me helaas afmelden")


def test_the_dead_drop_no_hints_in_the_signup_thread(weerwolven):
    play = weerwolven(NAMES[1:], Anna="wolf")
    play.finish_phase(Cas="Bert")
    with pytest.raises(NotAllowed, match="cannot post here"):
        post(play.game, "Bert", "Look at the first name on the list")
    post(play.game, "Cas", "We need a reserve")


def test_nobody_of_a_mafia_game_talks_there_at_night(mafia):
    play = mafia(NAMES[1:], Anna="mafioso")
    with pytest.raises(NotAllowed, match="closed"):
        post(play.game, "Bert", "Psst")


def test_in_an_anonymous_game_the_thread_is_closed_to_all_alike(weerwolven):
    play = weerwolven(NAMES[1:], Anna="wolf", is_anonymous=True, aliases=[f"Mask {name}" for name in "ABCDEFGH"])
    for name in ("Anna", "Outsider"):
        with pytest.raises(NotAllowed, match="only its leaders"):
            post(play.game, name, "Hello")
    forum.reply(play.leader, play.game.signup_thread, "Reserves wanted")


def test_a_reserve_who_opens_a_sealed_report_stays_listed_but_gets_no_seat(weerwolven):
    play = weerwolven(NAMES[1:], Anna="wolf")
    moderator = member("Mod", is_moderator=True)
    signups.sign_up(play.id, moderator, "reserve")
    GameSecrets().open_secrets(moderator, play.id)
    assert lists(play.game)[1:] == [["Mod"], []]
    with pytest.raises(NotAllowed, match="secrets"):
        signups.check_may_play(play.context, moderator)


OWN_DECK = ["wolf", "hunter", "cupid", *["villager"] * 5]


def timed_deal(clock, players, **fields):
    assert sorted(OWN_DECK) != sorted(RULESETS["weerwolven"].suggest(8))
    game = announce("weerwolven", OWN_DECK, deal_at="2027-03-02T12:00Z", **fields)
    fill(game, NAMES[:players])
    game.refresh_from_db()
    clock.move_to(game.due_at)
    close_due_phases()
    game.refresh_from_db()
    return game


@pytest.mark.parametrize(("players", "named"), [(7, []), (6, ["cupid"])])
def test_a_leaders_deck_waits_for_him_if_he_named_too_few_cards(db, clock, players, named):
    game = timed_deal(clock, players, cards_to_drop=named)
    assert (game.status, game.deck, game.due_at) == ("signup", OWN_DECK, None)
    assert game.leaders.get().notifications.filter(url__contains="desk").count() == 1
    with pytest.raises(NotAllowed, match="which cards go first"):
        seating.deal(game.pk)


def test_the_cards_that_he_named_go_first(db, clock):
    game = timed_deal(clock, 6, cards_to_drop=["cupid", "villager", "hunter"])
    assert (game.status, game.deck) == ("dealt", ["wolf", "hunter", *["villager"] * 4])


def test_the_home_page_does_not_count_someone_whom_a_card_keeps_out(game, client_of):
    fill(game, NAMES[:2])
    cards.give_red_card(member("Anna"), "Claimed seer")
    homes = [client_of(member(name)).get("/").text for name in NAMES[:2]]
    assert ["You are on the list" in home for home in homes] == [False, True]
    assert "1 of 6 seats" in homes[0]


@pytest.mark.parametrize("kind", LOCKING_OUT)
def test_a_suspended_account_is_not_dealt_in_and_is_no_reserve_until_its_term_ends(game, clock, kind):
    fill(game, NAMES[:7])
    impose(member("Anna"), Penalty(kind, "Abuse", timedelta(days=1)), given_by=None)
    assert lists(game) == [NAMES[1:7], [], []]
    assert seating.deal(game.pk).player_of(member("Anna")) is None
    with pytest.raises(NotAllowed, match="suspended account"):
        signups.sign_up(game.pk, member("Anna"), "reserve")
    clock.shift(timedelta(days=2))
    assert lists(game)[1] == ["Anna"]
