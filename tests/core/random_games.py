"""Games in which players and a meddling leader do anything at all, legal or not."""

from contextlib import suppress
from random import Random

import game_core as core
from game_core import LEADER, RULESETS, Game, Refusal, Setup, SetupError
from game_core.lots import seed_from

FORUM_RULESETS = ("weerwolven", "mafia", "one-night")


def random_setup(rules, chance):
    while True:
        seats = chance.randint(rules.min_seats, rules.min_seats + 7)
        deck = [role.id for role in rules.roles for _ in range(chance.choice(role.counts[:4]))]
        plain = next(role.id for role in rules.roles if len(role.counts) > 4)
        size = seats + rules.centre_cards
        deck = chance.sample(deck + [plain] * (size - len(deck)), size)
        options = {}
        if rules.id == "mafia":
            options = {"start": chance.choice(["day", "night"]), "previous_first_victim": chance.randrange(seats)}
        with suppress(SetupError):
            core.check_setup(setup := Setup(rules.id, seats, tuple(deck), options))
            return setup


def _some_targets(ask, chance):
    count = chance.randint(0, ask.count) if ask.standing or chance.random() < 0.1 else ask.count
    return chance.sample(ask.targets, min(count, len(ask.targets)))


def _meddle(game, chance):
    desk = core.view(game, LEADER)
    seat = chance.randrange(desk.setup.seats)
    moves = [
        lambda: core.remove(game, seat),
        lambda: core.replace(game, seat),
        lambda: core.retract(game),
        lambda: core.reopen(game),
        lambda: core.post(game, seat),
        lambda: core.strike_miss(game, seat, chance.randint(1, desk.phase.number)),
        lambda: core.end(game, chance.choice(RULESETS[desk.setup.ruleset].sides)) if chance.random() < 0.1 else [],
    ]
    if asks := desk.asks + desk.late_asks:
        ask = chance.choice(asks)
        moves += [
            lambda: core.enter_answer(game, ask.seats[0], ask.id, _some_targets(ask, chance)),
            lambda: core.void_answer(game, ask.seats[-1], ask.id),
            lambda: core.answer(game, seat, ask.id, [chance.randrange(desk.setup.seats)], step=desk.step.serial),
        ]
    if desk.orders:
        order = chance.choice(desk.orders)
        moves.append(lambda: core.leave_order(game, order.seats[0], order.id, _some_targets(order, chance)))
    return chance.choice(moves)()


def random_game(ruleset, seed):
    """The game after each move, from the deal to the end."""
    chance = Random(seed)
    game = Game(core.deal(random_setup(RULESETS[ruleset], chance), seed_from(seed)))
    yield game
    while not game.state.ended:
        for ask in core.view(game, LEADER).asks * 2:
            if chance.random() < 0.7:
                with suppress(Refusal):
                    seat, targets, step = chance.choice(ask.seats), _some_targets(ask, chance), game.state.step.serial
                    game = game.extended(
                        core.answer(game, seat, ask.id, targets, step=step, final=chance.random() < 0.3)
                    )
        while chance.random() < 0.55 and not game.state.ended:
            with suppress(Refusal):
                game = game.extended(_meddle(game, chance))
                yield game
        if not game.state.ended:
            game = game.extended(core.close_step(game))
            game = game.extended(core.carry_over(game))
            yield game
