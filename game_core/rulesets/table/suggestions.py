"""What the lobby proposes for each size of table."""

from game_core.setup import deck_of


def suggested_deck(seats: int) -> tuple[str, ...]:
    wolves = 1 + (seats >= 8) + (seats >= 12) + (seats >= 15) + (seats >= 19)
    gifts = deck_of(seer=1, protector=1, witch=seats >= 12, listener=seats >= 15)
    return deck_of(wolf=wolves, villager=seats - wolves - len(gifts)) + gifts


def suggested_chances(seats: int) -> dict[str, float]:
    """Chosen with benchmarks/table_balance.py. A script's defaults stay those of the roles."""
    return {"trace_chance": 0.25 if seats < 15 else 0.5, "owl_chance": 1}
