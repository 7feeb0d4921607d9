import contextlib
import random

import pytest

import game_core as core

DECKS = {
    "weerwolven": core.Setup(
        "weerwolven",
        13,
        (
            *("wolf", "wolf", "seer", "wizard", "wolfsbane", "hunter", "apprentice", "cupid", "traitor", "witch"),
            *("evil_seer", "villager", "villager"),
        ),
    ),
    "mafia": core.Setup(
        "mafia",
        9,
        ("mafioso", "mafioso", "protector", "investigator", "custom_1", *["citizen"] * 4),
        custom_roles=(core.CustomRole("custom_1", "citizens", night_choice=True),),
    ),
    "one-night": core.Setup("one-night", 8, core.RULESETS["one-night"].suggest(8)),
}


def _moves(game, chance):
    """Players who mostly answer, and a leader who now and then meddles."""
    seen = core.view(game, core.LEADER)
    for ask in seen.asks + seen.orders:
        if chance.random() > (0.1 if ask.standing else 0.88):
            continue
        count = chance.randint(0, 1) if ask.standing or ask.may_be_empty else ask.count
        seat, targets = chance.choice(ask.seats), chance.sample(ask.targets, min(count, len(ask.targets)))
        if ask.standing:
            yield core.leave_order, (seat, ask.id, targets), {}
        else:
            yield core.answer, (seat, ask.id, targets), {"step": seen.step.serial, "final": chance.random() < 0.3}
    seat = chance.choice(seen.alive or (0,))
    meddling = [
        (core.post, (seat,)),
        (core.remove, (seat,)),
        (core.replace, (seat,)),
        (core.retract, ()),
        (core.end, (None,)) if chance.random() < 0.1 else (core.post, (seat,)),
        *((core.strike_miss, (misser, phases[0])) for misser, phases in list(seen.misses.items())[:1]),
        *((core.void_answer, (ask.seats[0], ask.id)) for ask in (seen.asks + seen.late_asks)[-2:]),
        *((core.enter_answer, (ask.seats[0], ask.id, ask.targets[:1])) for ask in seen.late_asks[-1:]),
    ]
    yield from ((move, arguments, {}) for move, arguments in meddling if chance.random() < 0.1)


def _play(setup, seed):
    chance = random.Random(seed)
    game = core.Game(core.deal(setup, f"{seed:064x}"))
    closes = []
    while not game.state.ended:
        for move, arguments, options in _moves(game, chance):
            with contextlib.suppress(core.Refusal):
                game = game.extended(move(game, *arguments, **options))
        if not game.state.ended:
            closes.append((game.state.phase.id, core.close_step(game)))
            game = game.extended(closes[-1][1])
    return game, closes


@pytest.fixture(scope="package", params=DECKS)
def played(request):
    """A ruleset's id and some random games of it, each with its phase's id and the records for every close."""
    return request.param, [_play(DECKS[request.param], seed) for seed in range(40)]
