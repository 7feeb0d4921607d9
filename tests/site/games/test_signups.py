import pytest

from forum import actions as forum
from forum.policy import NotAllowed
from game_core import RULESETS
from moderation import cards
from tests.play import announce, member
from werewolf.games.context import GameContext
from werewolf.games.deadlines.closer import close_due_phases
from werewolf.games.dealing import seating, starting
from werewolf.games.models import Game
from werewolf.games.signup import announcing, signups

NAMES = ["Anna", "Bert", "Cas", "Dina", "Eef", "Finn", "Gijs", "Hein"]
DECK = RULESETS["weerwolven"].suggest(6)


@pytest.fixture
def game(db, clock):
    return announce("weerwolven", DECK, language="nl")


def post(game, name, text):
    return forum.reply(member(name), game.signup_thread, text)


def lists(game):
    context = GameContext(Game.objects.get(pk=game.pk))
    return [[each.account.username for each in part] for part in signups.lists_of(context)]


def test_seats_go_in_order_of_signup_and_the_rest_wait(game):
    post(game, "Hein", "Zet mij maar op de reservelijst")
    for name in NAMES[:7]:
        post(game, name, "Ik doe mee!")
    post(game, "Anna", "ik doe mee, zei ik dat al? Ik doe mee!")
    assert lists(game) == [NAMES[:6], ["Hein", "Gijs"], []]


def test_a_withdrawal_moves_the_first_who_wants_to_play_up(game):
    for name in NAMES[:7]:
        post(game, name, "ik doe mee")
    post(game, "Bert", "Ik doe toch niet meer mee, sorry")
    assert lists(game) == [["Anna", *NAMES[2:7]], [], ["Bert"]]


def test_each_post_shows_how_it_was_read_and_an_undo_gives_the_old_place_back(game, client_of):
    post(game, "Anna", "ik doe mee")
    post(game, "Bert", "Hoe laat is de deadline?")
    post(game, "Bert", "ik doe mee")
    leaving = post(game, "Anna", "Ik moet me afmelden")
    page = client_of(member("Anna")).get(game.signup_thread.get_absolute_url()).content.decode()
    assert [page.count(note) for note in ("Read as: signs up", "No change to the list", "Read as: withdraws")] == [
        2,
        1,
        1,
    ]
    undo = f"/game/{game.pk}/sign-up/{leaving.pk}/undo/"
    client_of(member("Bert")).post(undo)
    assert lists(game)[0] == ["Bert"]
    client_of(member("Anna")).post(undo)
    assert lists(game) == [["Anna", "Bert"], [], []]


def test_the_button_signs_up_too(game, client_of):
    client_of(member("Anna")).post(f"/game/{game.pk}/sign-up/", {"wish": "join"})
    assert lists(game)[0] == ["Anna"]


def test_a_red_card_is_explained_in_private_and_the_post_comes_back(game, client_of):
    cards.give_red_card(member("Anna"), "Claimed seer")
    response = client_of(member("Anna")).post(f"/t/{game.signup_thread_id}/reply/", {"text": "Ik doe mee, hoera"})
    assert "Claimed seer" in response.content.decode()
    assert "Ik doe mee, hoera" in response.content.decode()
    assert (game.signup_thread.posts.count(), lists(game)[0]) == (1, [])


def test_a_card_that_comes_after_the_signup_gives_the_seat_to_the_next(game):
    for name in NAMES[:7]:
        post(game, name, "ik doe mee")
    cards.give_red_card(member("Anna"), "Claimed seer")
    assert seating.deal(game.pk).names == NAMES[1:7]


def test_the_leaders_own_words_sign_nobody_up(game):
    post(game, "Leader", "Ik doe mee")
    assert lists(game)[0] == []


def test_a_setup_that_one_side_has_won_is_refused(db):
    with pytest.raises(NotAllowed, match="has won before a move"):
        announce("mafia", ["mafioso"] * 3 + ["citizen"] * 2)


def test_the_setup_is_frozen_at_the_deal(game):
    for name in NAMES[:6]:
        post(game, name, "ik doe mee")
    seating.deal(game.pk)
    with pytest.raises(NotAllowed, match="can no longer change"):
        announcing.amend(game.pk, {"allows_editing": False})


def test_a_game_deals_and_starts_at_its_set_time_without_its_leader(db, clock):
    game = announce("weerwolven", RULESETS["weerwolven"].suggest(22), deal_at="2027-03-02T12:00Z")
    for name in NAMES:
        post(game, name, "I'm in")
    for status in ("dealt", "running"):
        game.refresh_from_db()
        clock.move_to(game.due_at)
        close_due_phases()
        game.refresh_from_db()
        assert game.status == status
    assert sorted(game.deck) == sorted(RULESETS["weerwolven"].suggest(8))
    assert game.commitment in game.thread.posts.get().facts


def test_with_too_few_at_the_set_time_the_list_stays_open(db, clock):
    game = announce("weerwolven", DECK, deal_at="2027-03-01T08:00Z")
    close_due_phases()
    game.refresh_from_db()
    assert (game.status, game.due_at) == ("signup", None)
    assert game.leaders.get().notifications.count() == 1


def test_a_new_deal_closes_the_first_packs_room(weerwolven):
    play = weerwolven(NAMES[1:], Anna="wolf", start=False)
    first_room, first_hash = play.room("wolves"), play.game.commitment
    seating.deal_again(play.id)
    assert play.client("Anna").get(first_room.get_absolute_url()).status_code == 404
    assert play.game.commitment != first_hash
    assert "dealt again" in play.told("Bert")


def test_an_anonymous_game_shows_neither_its_list_nor_who_is_behind_an_alias(db, clock, client_of):
    aliases = ["Owl", "Fox", "Hare", "Lynx", "Mole", "Newt"]
    game = announce("weerwolven", DECK, is_anonymous=True, aliases=aliases)
    with pytest.raises(NotAllowed, match="anonymous"):
        post(game, "Anna", "I'm in")
    for name in NAMES[:6]:
        signups.sign_up(game.pk, member(name), "join")
    assert seating.deal(game.pk).names == sorted(aliases)
    context = starting.start(game.pk)
    assert forum.reply(member("Anna"), context.game_thread, "Hello").author.name in aliases
    for thread in (game.signup_thread, context.game_thread):
        assert "Anna" not in client_of(member("Bert")).get(thread.get_absolute_url()).content.decode()
