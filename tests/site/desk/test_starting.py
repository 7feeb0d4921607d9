from tests.play import announce, member
from tests.site.desk.leader import Leader
from werewolf.games.context import GameContext
from werewolf.games.signup import signups

NAMES = ["Anna", "Bram", "Cas", "Dina", "Eva", "Fay", "Gus", "Hanna"]
DECK = ["wolf", "seer", *["villager"] * 5]


def open_list(count, **fields):
    game = announce("weerwolven", DECK, **fields)
    for name in NAMES[:count]:
        signups.sign_up(game.pk, member(name), "join")
    return game, Leader(game)


def test_the_list_shows_who_gets_a_seat_and_who_has_read_the_rules(db, clock):
    game, leader = open_list(8)
    signups.note_rules_read(game, member("Bram"))
    desk = leader.reads()
    assert "Anna rules not read" in desk
    assert "Bram has read the rules" in desk
    assert "Hanna no seat for now" in desk
    assert "Seats if you deal now: 7" in desk


def test_a_short_list_shows_the_deck_that_it_would_get(db, clock):
    assert "which cards go first" in open_list(6)[1].reads()
    desk = open_list(6, cards_to_drop=["villager"])[1].reads()
    assert "Seats if you deal now: 6" in desk
    assert "You announced 7 seats" in desk


def test_too_few_players_cannot_be_dealt(db, clock):
    game, leader = open_list(3)
    assert "needs at least 6 players, and 3 signed up" in leader.posts("deal")
    game.refresh_from_db()
    assert game.status == "signup"


def test_the_leader_deals_writes_the_opening_and_starts(db, clock):
    game, leader = open_list(7)
    assert "starts by itself" in leader.posts("deal")
    assert "dealt already" in leader.posts("deal")
    leader.writes("It was a dark night.", "opening")
    assert "the game has begun" in leader.posts("start")
    game.refresh_from_db()
    opening = game.thread.posts.get()
    assert (opening.source, opening.author.name) == ("It was a dark night.", "Leader")
    assert GameContext(game).names == NAMES[:7]
    assert "only possible between" in leader.posts("start")
