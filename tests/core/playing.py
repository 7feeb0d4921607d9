"""Games by name, so that a test reads like the game."""

import game_core as core
from game_core import LEADER, Game, Setup
from game_core.lots import seed_from
from game_core.scripts.playing import outcome


class Played:
    def __init__(self, ruleset, players, *, centre=(), options=None, custom_roles=(), seed=0):
        self.names = tuple(players)
        cards = (*players.values(), *centre)
        setup = Setup(ruleset, len(players), cards, options or {}, custom_roles)
        self.game = Game(core.deal(setup, seed_from(seed), fixed=dict(enumerate(cards))))

    def seat(self, name):
        return self.names.index(name) if name in self.names else name

    def add(self, records):
        self.game = self.game.extended(records)
        return self

    def send(self, name, ask, *targets, final=False):
        seats = [self.seat(target) for target in targets]
        return self.add(core.answer(self.game, self.seat(name), ask, seats, step=self.step.serial, final=final))

    def do(self, move, *arguments):
        """Any other move of `game_core`, with names for seats."""
        seats = [[self.seat(each) for each in it] if isinstance(it, list) else self.seat(it) for it in arguments]
        return self.add(move(self.game, *seats))

    def sends(self, **moves):
        for name, move in moves.items():
            self.send(name, *move.split())
        return self

    def close(self):
        return self.do(core.close_step)

    def round(self, **moves):
        """Send these moves, as in Wolf="eat Anna", and play on to the next phase or to the hunter's shot."""
        self.sends(**moves).close()
        return self.close() if self.step.id == "gap" else self

    def view(self, viewer=LEADER):
        return core.view(self.game, self.seat(viewer))

    @property
    def step(self):
        return self.game.state.step

    @property
    def reasons(self):
        return [reason.code for reason in self.view().events(core.events.Reason)]

    def __getattr__(self, key):
        """winners, deaths, roles, learned and misses, as in a script's result."""
        return outcome(self.game, self.names)[key]


def _filled(players, role, count):
    return players | dict.fromkeys("ABCDEFGH"[:count], role)


def weerwolven(*, villagers, seed=0, **players):
    """The villagers are called A, B, C..."""
    return Played("weerwolven", _filled(players, "villager", villagers), seed=seed)


def mafia(*, citizens, options=None, custom_roles=(), **players):
    return Played("mafia", _filled(players, "citizen", citizens), options=options, custom_roles=custom_roles)


def one_night(*, centre=("villager",) * 3, seed=0, **players):
    return Played("one-night", players, centre=centre, seed=seed)


def refusal(move, *arguments, **options):
    """The code with which a move is refused."""
    try:
        move(*arguments, **options)
    except core.Refusal as refused:
        return refused.code
    return None
