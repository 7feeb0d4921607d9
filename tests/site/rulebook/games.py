from werewolf.games.models import Game


def unsaved_game(ruleset, **fields):
    return Game(ruleset=ruleset, seat_count=0, deck=[], **fields)
