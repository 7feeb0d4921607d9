"""What the lobby proposes for each size of table."""

from game_core.setup import deck_of


def suggested_deck(seats: int) -> tuple[str, ...]:
    wolves = 1 + (seats >= 8) + (seats >= 12) + (seats >= 15) + (seats >= 19)
    abilities = deck_of(seer=1, protector=1, witch=seats >= 12, listener=seats >= 15)
    return deck_of(wolf=wolves, villager=seats - wolves - len(abilities)) + abilities


def suggested_chances(seats: int) -> dict[str, float]:
    """Return the chances of traces that the lobby proposes.

    Chosen with benchmarks/table_balance.py. A script's defaults stay those of the roles.
    """
    return {"trace_chance": 0.25 if seats < 15 else 0.5, "owl_chance": 1}
