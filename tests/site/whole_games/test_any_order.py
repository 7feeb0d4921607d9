"""The site keeps its promises whatever players and leaders do, in whatever order. `SITE_GAMES=50` plays more."""

import os
from random import Random

import pytest

import game_core
from game_core.lots import seed_from
from tests.play import Play
from tests.site.desk.leader import text_of
from tests.site.whole_games.any_order import AnyOrder
from tests.site.whole_games.promises import Promises

# The last cards of a deck go to the centre, if the ruleset has one.
DECKS = {
    "weerwolven": "wolf wolf cupid seer hunter apprentice wizard villager villager",
    "mafia": "mafioso mafioso protector investigator citizen citizen citizen citizen",
    "one-night": "wolf minion seer robber troublemaker drunk wolf tanner hunter",
    "composed": "mafia+roleblocker mafia cult+cult_leader town+cop town+witch town+cupid town+hunter "
    "town+bus_driver town town",
}
NAMES = ("Anna", "Bert", "Cas", "Dina", "Eef", "Finn", "Gijs", "Hein", "Ida", "Joop", "Kees", "Lot")
GAMES = int(os.environ.get("SITE_GAMES", "3"))
MOST_STEPS = 45


@pytest.mark.parametrize("ruleset", DECKS)
@pytest.mark.parametrize("seed", range(GAMES))
def test_the_site_keeps_its_promises(db, clock, monkeypatch, ruleset, seed):
    deal, deck = game_core.deal, [card.replace("+", " ") for card in DECKS[ruleset].split()]
    monkeypatch.setattr(game_core, "deal", lambda setup, _seed, **more: deal(setup, seed_from(seed), **more))
    seats = len(deck) - game_core.RULESETS[ruleset].centre_cards
    play = Play(clock, ruleset, dict(zip(NAMES, deck[:seats], strict=False)), centre=deck[seats:])
    assert play.context.log.state.seed == seed_from(seed)
    game = AnyOrder(play, Random(f"{ruleset} {seed}"))
    promises = Promises(game)
    try:
        promises.check()
        for _ in range(MOST_STEPS):
            if game.context.game.is_over:
                break
            game.step()
            promises.check()
    except AssertionError as broken:
        broken.add_note("After: " + ", ".join(game.done))
        raise

    if not game.context.game.is_over:
        game.leader.rules("cancel")
    reader = play.client(None)
    export = b"".join(reader.get(play.url("archive:html_export")).streaming_content).decode()
    assert [remark for remark in game.remarks if remark not in export] == []
    replay, words = text_of(reader.get(play.url("archive:replay"))), play.context.words
    assert all(words.cause(death.cause) in replay for death in play.context.view().deaths)
