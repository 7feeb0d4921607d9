"""Composed games with any cards and options, in which players and a meddling leader do anything at all."""

from contextlib import suppress
from random import Random

import game_core as core
from game_core import LEADER, RULESETS, GameLog, Refusal, Setup, SetupError
from game_core.lots import seed_from
from game_core.rulesets.composed import ROLES, modifiers_for, parse_card
from tests.core.random_games import _meddle, _some_targets

FACTIONS = ["town"] * 12 + ["mafia"] * 3 + ["werewolves", "cult", "killer", "jester", "survivor"]
MOVERS = [role for role, ability in ROLES.items() if ability.rank]


def random_card(chance, roles=tuple(ROLES)):
    while True:
        words = [chance.choice(FACTIONS)]
        if words == ["cult"]:
            words.append("cult_leader")
        for role in chance.sample(roles, chance.randint(0, 3)):
            kinds = [kind for kind in modifiers_for(ROLES[role]) if chance.random() < (0.4 if kind == "day" else 0.06)]
            words += [*(kind.replace("N", chance.choice("12")) for kind in kinds), role]
        with suppress(SetupError):
            return parse_card(" ".join(words)).text


def random_setup(chance):
    while True:
        deck = tuple(random_card(chance) for _ in range(chance.randint(5, 12)))
        options = {each.id: chance.choice(each.choices or (True, False)) for each in RULESETS["composed"].options}
        with suppress(SetupError):
            core.check_setup(setup := Setup("composed", len(deck), deck, options))
            return setup


def _rule(game, chance):
    kind = chance.choice(["cancel_action", "add_death", "add_result", "undo_add_death", "open_room"])
    seat, key = chance.choice(game.state.alive), ""
    if kind == "cancel_action" and game.state.answers:
        answer = chance.choice(list(game.state.answers.values()))
        seat, key = answer.seat, answer.ask
    return core.rule(game, kind, [seat], key)


def random_game(seed):
    """The game after each move of the leader or the clock, from the deal to the end."""
    chance = Random(seed)
    game = GameLog(core.deal(random_setup(chance), seed_from(seed)))
    yield game
    while not game.state.ended:
        for ask in core.view(game, LEADER).asks * 2:
            if chance.random() < 0.5:
                id, targets = ask.id, _some_targets(ask, chance)
                if id == "vote" and chance.random() < 0.7:
                    id, targets = ("vote", game.state.alive[:1]) if chance.random() < 0.9 else ("unvote", ())
                with suppress(Refusal):
                    records = core.answer(game, chance.choice(ask.seats), id, targets, step=game.state.step.serial)
                    game = game.extended(records)
        while chance.random() < 0.35 and not game.state.ended and game.state.alive:
            with suppress(Refusal):
                game = game.extended(chance.choice([_meddle, _meddle, _rule])(game, chance))
                yield game
        if not game.state.ended:
            game = game.extended(core.close_step(game))
        yield game
