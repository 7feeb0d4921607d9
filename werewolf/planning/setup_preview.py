"""What the announce form shows beside its fields: the deck, its balance, and the first deadlines."""

from dataclasses import dataclass, field
from datetime import datetime
from math import ceil
from typing import NamedTuple

from django.utils import timezone
from django.utils.text import capfirst

from game_core import Setup, check_setup, rules_for
from game_core.rulesets.composed import card_warnings
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.planning import forecasts, upcoming_deadlines
from werewolf.planning.decks import DeckCard, Draw, cards_of, draws_of
from werewolf.rulebook import Schedule, Wording, rulebook_for
from werewolf.rulebook.rulesets.composed import COMPOSED


class Chance(NamedTuple):
    side: str
    percent: int
    margin: int


@dataclass
class SetupPreview:
    leader_id: str = ""
    seats: int = 0
    cards: list[DeckCard] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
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
        self.seats, self.cards, self.draws = setup.seats, cards_of(setup, words), draws_of(setup, words)
        is_composed = game.ruleset == COMPOSED.id
        self.suggestion = cards_of(suggested, words) if suggested.deck != setup.deck and not is_composed else []
        self.warnings = [words.warning(code) for code in check_setup(setup)]
        if is_composed:
            self.warnings = [
                f"{capfirst(words.role(card))}: {words.warning(code)}" for code, card in card_warnings(setup)
            ]
        # A forecast that is ready at once would show that another leader has tried this very deck, which may be closed.
        odds = forecasts.odds_for(setup, kept_for=self.leader_id if is_composed else "")
        self.games, self.is_simulating = odds.games, odds.games < forecasts.ENOUGH_GAMES
        in_play = {rules.side_of_role(setup, card) for card in setup.possible_cards()}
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
