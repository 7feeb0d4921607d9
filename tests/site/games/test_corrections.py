from django.db import transaction

import game_core
from forum.models import Thread
from moderation.seals import seals_for
from tests.play import member
from werewolf.games.context import lock_game
from werewolf.games.deadlines import clock
from werewolf.games.results import progress

VILLAGERS = ["Dina", "Eef", "Finn", "Gijs", "Hein"]


def correct(play, move, *arguments, reason="Because"):
    with transaction.atomic():
        context = lock_game(play.id)
        progress.advance(context, move(context.log, *arguments), reason=reason)


def test_the_pack_hears_of_a_tie_that_a_correction_made_but_not_why(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    play.answer(Dina="Eef")
    play.reach_deadline()
    correct(play, game_core.enter_answer, 2, "hang", [3], reason="Eef's vote came at 20:29")
    assert "Eef, Finn" in play.told("Anna")
    assert "20:29" not in play.page("Anna", play.player("Anna").thread)
    assert "20:29" in play.page("Eef", play.player("Eef").thread)


def test_a_second_pair_of_lovers_does_not_get_the_first_pairs_room(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Bert="wolf", Cas="cupid")
    play.finish_phase(Cas="I couple Dina and Eef")
    first = play.room("lovers")
    correct(play, game_core.retract)
    play.finish_phase(Cas="I couple Finn and Gijs")
    assert play.room("lovers") != first
    assert play.client("Finn").get(first.get_absolute_url()).status_code == 404


def test_a_players_conversation_with_his_leader_is_among_the_games_secrets(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf")
    for name, games in [("Anna", [play.id]), ("Outsider", [])]:
        play.client(name).post("/inbox/new/", {"to": "Leader", "title": name, "text": "May I, as a wolf?"})
        seals = seals_for(member(name), Thread.objects.get(title=name).posts.get())
        assert [game.key for game, is_secret in seals.items() if is_secret] == games


def test_a_shot_during_a_pause_does_not_start_the_clock(weerwolven):
    play = weerwolven(VILLAGERS, Anna="wolf", Cas="hunter")
    play.finish_phase(Dina="Cas")
    clock.stop_clock(play.context, "paused", until=None)
    play.answer(Cas="Eef")
    assert (play.context.view().phase.number, play.game.clock, play.game.due_at) == (2, "paused", None)
