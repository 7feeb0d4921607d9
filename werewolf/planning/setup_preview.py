"""What the announce form shows beside its fields: the deck, its balance, and the first deadlines."""

from dataclasses import dataclass, field
from datetime import datetime
from math import ceil
from typing import NamedTuple

from django.utils import timezone

from game_core import Setup, check_setup, rules_for
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.planning import forecasts, upcoming_deadlines
from werewolf.planning.decks import DeckCard, cards_of
from werewolf.rulebook import Schedule, Wording, rulebook_for


class Chance(NamedTuple):
    side: str
    percent: int
    margin: int


@dataclass
class SetupPreview:
    cards: list[DeckCard] = field(default_factory=list)
    suggestion: list[DeckCard] = field(default_factory=list)  # if the deck departs from it
    warnings: list[str] = field(default_factory=list)
    chances: list[Chance] = field(default_factory=list)
    games: int = 0
    is_simulating: bool = False
    schedule: Schedule | None = None
    deadlines: list[tuple[str, datetime]] = field(default_factory=list)

    def add_deck(self, game: Game) -> None:
        setup, words, rules = game.setup, Wording(game), rules_for(game.setup)
        suggested = Setup(game.ruleset, setup.seats, rules.suggest(setup.seats))
        self.cards = cards_of(setup, words)
        self.suggestion = cards_of(suggested, words) if suggested.deck != setup.deck else []
        self.warnings = [words.warning(code) for code in check_setup(setup)]
        odds = forecasts.odds_for(setup)
        self.games, self.is_simulating = odds.games, odds.games < forecasts.ENOUGH_GAMES
        in_play = {rules.side_of_role(setup, card) for card in setup.deck}
        for side, wins in odds.wins.items():
            if wins or side in in_play:
                name = words.side(side if side in rules.sides else None)
                self.chances.append(Chance(name, round(100 * odds.share(side)), ceil(100 * odds.margin(side))))

    def add_deadlines(self, game: Game) -> None:
        game.house_rules = rulebook_for(game).usual_house_rules.to_json() | game.house_rules
        context, words = GameContext(game), Wording(game)
        self.schedule = context.schedule
        self.deadlines = [
            (words.phase(phase), at) for phase, at in upcoming_deadlines.from_the_start(context, timezone.now())
        ]
