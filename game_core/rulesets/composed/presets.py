"""Lists well-known setups."""

from game_core.setup import Alternative, Setup

GOON, TOWNIE = "mafia", "town"


def _fixed(*cards: str, townies: int, **options: bool | str) -> Setup:
    return Setup("composed", len(cards) + townies, (*cards, *[TOWNIE] * townies), options)


def _one_of(*decks: tuple[str, str, str]) -> Setup:
    """Return nine seats: a goon, five townies, and one of these sets of a second mafioso and two town cards."""
    return Setup("composed", 9, (GOON, *[TOWNIE] * 5), slots=(tuple(map(Alternative, decks)),))


PRESETS = {
    "mountainous": _fixed(GOON, GOON, townies=11),
    "cop_9er": _fixed(GOON, GOON, "town cop", townies=6),
    "vigilante_10er": _fixed(GOON, GOON, "town 1-shot vigilante", townies=7),
    "matrix6": _one_of(
        (GOON, "town jailkeeper", TOWNIE),
        ("mafia roleblocker", "town cop", "town doctor"),
        (GOON, "town 1-shot bulletproof", "town tracker"),
        ("mafia roleblocker", "town jailkeeper", "town 1-shot bulletproof"),
        (GOON, "town cop", TOWNIE),
        (GOON, "town doctor", "town tracker"),
    ),
    "newd3": _one_of(
        ("mafia roleblocker", "town cop", "town doctor"),
        ("mafia roleblocker", "town jailkeeper", "town tracker"),
        ("mafia roleblocker", "town mason", "town mason"),
        ("mafia role_cop", "town tracker", "town friendly_neighbor"),
        ("mafia role_cop", "town jailkeeper", "town friendly_neighbor"),
        ("mafia role_cop", "town tracker", "town doctor"),
        (GOON, "town cop", TOWNIE),
        (GOON, "town jailkeeper", TOWNIE),
        (GOON, "town mason", "town mason"),
    ),
    "wakkerdam": _fixed(
        *("werewolves", "werewolves", "werewolves", "town seer", "town witch", "town cupid", "town hunter"),
        townies=5,
        start="night",
        mayor=True,
        majority=False,
        day_talk=False,
    ),
}
