import pytest

from forum.actions.boards import arrange
from forum.actions.editing import edit
from forum.models import Reading
from forum.policy import NotAllowed
from moderation import cards
from moderation.record import own_sanctions
from tests.factories import BoardFactory
from tests.play import member
from werewolf.games.conduct import house_rules
from werewolf.games.signup import signups
from werewolf.games.threads import rooms

VILLAGERS = ["Dina", "Eef", "Finn", "Gijs", "Hein", "Ida"]


@pytest.fixture
def play(weerwolven):
    return weerwolven(VILLAGERS, Anna="wolf", Bert="wolf", Cas="hunter")


def can_read(play, name, room):
    return play.client(name).get(play.room(room).get_absolute_url()).status_code == 200


def test_the_thread_is_closed_between_the_deadline_and_the_result(play):
    play.reach_deadline()
    with pytest.raises(NotAllowed, match="can post again from"):
        play.say("Dina", "Well?")


def test_the_dead_get_one_short_farewell_and_then_the_graveyard(play):
    play.finish_phase(Dina="Finn")
    assert not can_read(play, "Finn", "graveyard")
    with pytest.raises(NotAllowed, match="500"):
        play.say("Finn", "a" * 501)
    play.say("Finn", "a" * 500)
    with pytest.raises(NotAllowed, match="dead"):
        play.say("Finn", "And another thing")
    assert (can_read(play, "Finn", "graveyard"), can_read(play, "Dina", "graveyard")) == (True, False)


def test_a_farewell_lapses_at_the_next_deadline(play):
    play.finish_phase(Dina="Finn")
    play.finish_phase()
    with pytest.raises(NotAllowed, match="dead"):
        play.say("Finn", "Too late")
    assert can_read(play, "Finn", "graveyard")


def test_nobody_sways_the_hunter_and_his_farewell_follows_his_shot(play):
    play.finish_phase(Dina="Cas")
    for name in ("Dina", "Cas"):
        with pytest.raises(NotAllowed, match="closed"):
            play.say(name, "Shoot Anna")
    play.answer(Cas="nobody")
    assert play.say("Cas", "I could not do it.").author.name == "Cas"


def test_death_locks_earlier_posts_and_closes_the_team_room(play):
    post = play.say("Anna", "I am but a baker")
    play.finish_phase(Dina="Anna")
    with pytest.raises(NotAllowed, match="dead"):
        edit(member("Anna"), post, "Bert is a wolf")
    assert (can_read(play, "Anna", "wolves"), can_read(play, "Bert", "wolves")) == (False, True)


def test_an_outsider_may_only_bookmark_which_follows_the_thread(play):
    with pytest.raises(NotAllowed, match="tvp"):
        play.say("Outsider", "tvp, and it is Anna")
    play.say("Outsider", "tvp")
    assert Reading.objects.get(account=member("Outsider")).following


def test_players_cannot_message_each_other_nor_the_dead_the_living(play):
    play.finish_phase(Dina="Finn")
    play.say("Finn", "Bye")
    for sender, other in [("Anna", "Bert"), ("Dina", "Eef"), ("Finn", "Dina"), ("Dina", "Finn")]:
        with pytest.raises(NotAllowed, match="cannot send each other"):
            house_rules.check_conversation(member(sender), [member(other)])
    house_rules.check_conversation(member("Dina"), [member("Outsider"), member("Leader")])


def test_two_misses_bring_a_warning_three_a_card_that_stays_sealed_until_the_end(play):
    eef, scopes = member("Eef"), signups.card_scopes(play.game)
    play.finish_phase()
    play.finish_phase(Anna="Ida")
    play.finish_phase(Dina="Anna")
    assert "Warning" in play.told("Eef")
    assert "Red card" not in play.told("Eef")
    play.finish_phase(Bert="Hein")
    assert (cards.barring_card(eef, scopes), list(own_sanctions(eef))) == (None, [])
    play.finish_phase(Dina="Bert")
    assert "Red card" in play.told("Eef")
    assert cards.barring_card(eef, scopes)
    assert cards.barring_card(member("Dina"), scopes) is None


def test_at_the_end_the_team_rooms_are_opened_but_not_the_private_threads(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.finish_phase(Dina="Anna")
    assert can_read(play, None, "wolves")
    assert play.client("Eef").get(play.player("Dina").thread.get_absolute_url()).status_code == 404
    assert "Anna: werewolf" in play.latest_post.facts


def test_anyone_but_a_player_may_watch_and_sees_no_roles(play):
    with pytest.raises(NotAllowed, match="do not play"):
        rooms.watch(play.id, member("Dina"))
    assert "werewolf</small>" not in play.page("Outsider", rooms.watch(play.id, member("Outsider")))
    signups.check_may_play(play.context, member("Outsider"))


def test_where_the_watchers_see_the_roles_they_are_admitted_by_name_and_cannot_stand_in(weerwolven):
    play, outsider = weerwolven(VILLAGERS, Anna="wolf", dead_see_roles=True), member("Outsider")
    with pytest.raises(NotAllowed, match="by name"):
        rooms.watch(play.id, outsider)
    assert "werewolf</small>" in play.page("Outsider", rooms.watch(play.id, outsider, admitted=True))
    assert "werewolf</small>" not in play.page("Outsider")
    with pytest.raises(NotAllowed, match="secrets"):
        signups.check_may_play(play.context, outsider)
    with pytest.raises(NotAllowed, match="cannot send each other"):
        house_rules.check_conversation(outsider, [member("Dina")])


def test_a_notebook_is_its_writers_alone(play):
    url = play.url("games:notebook")
    play.client("Dina").post(url, {"mark-0": "suspect", "text-0": "<b>too</b> quiet", "text-None": "Trust nobody"})
    page = play.client("Dina").get(url).content.decode()
    assert all(part in page for part in ('value="suspect" selected', "&lt;b&gt;too", "Trust nobody"))
    assert "Trust nobody" not in play.client("Eef").get(url).content.decode()


def test_a_finished_game_moves_to_another_board_whole(weerwolven):
    play, board = weerwolven(VILLAGERS, Anna="wolf"), BoardFactory(members_only=True)
    play.finish_phase(Dina="Anna")
    arrange(member("Moderator", is_moderator=True), play.game.thread, "move", board)
    assert not can_read(play, None, "wolves")
    assert play.client(None).get(play.url("games:game")).status_code == 404


def test_in_an_anonymous_game_nobody_is_both_a_spectator_and_a_reserve(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", is_anonymous=True, aliases=list("TUVWXYZ"))
    rooms.watch(play.id, member("Spectator"))
    with pytest.raises(NotAllowed, match="spectator cannot"):
        signups.sign_up(play.id, member("Spectator"), "reserve")
    signups.sign_up(play.id, member("Reserve"), "reserve")
    with pytest.raises(NotAllowed, match="not both"):
        rooms.watch(play.id, member("Reserve"))
