"""Short ways to a finished game."""

from django.db import transaction

import game_core
from forum import actions as forum
from tests.play import member
from werewolf.games.context import lock_game
from werewolf.games.models import Player
from werewolf.games.results import progress
from werewolf.games.threads import rooms

VILLAGERS = ["Bert", "Cas", "Dina", "Eva", "Finn"]


def hang_the_wolf(play):
    play.finish_phase(Bert="Anna", Cas="Anna")
    assert play.game.is_over
    return play


@transaction.atomic
def correct(play, correction, *arguments, reason="A good reason"):
    context = lock_game(play.id)
    progress.advance(context, correction(context.log, *arguments), leader=context.leaders[0], reason=reason)


def hand_over(play, leaving, coming):
    old = play.player(leaving)
    rooms.move_to(old, Player.Stage.REPLACED)
    Player.objects.create(game=play.game, seat=old.seat, persona=forum.own_persona(member(coming)), thread=old.thread)
    rooms.follow_people(play.context)
    correct(play, game_core.replace, old.seat)
