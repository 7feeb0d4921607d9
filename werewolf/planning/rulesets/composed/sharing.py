"""A whole setup as text: its list, and then a line such as "@start = night" for each of the builder's other fields."""

import re
from collections.abc import Mapping

from django.http import QueryDict

from game_core import RULESETS
from werewolf.games.models import Game
from werewolf.planning.rulesets.composed.listing import Listing

LIST, POSSIBLE, DROP = "role_list", "possible_roles", "drop_"
CARD_NAME, SIDE_NAME, FLAVOUR = "name.", "side.", "flavour."
WORDS = (CARD_NAME, SIDE_NAME, FLAVOUR)
DEFAULTS = {option.id: option.default for option in RULESETS["composed"].options}
_SETTING = re.compile(r"@([\w.:-]+) ?= ?(.*)")


def field_name(kind: str, key: str) -> str:
    return kind + key.replace(" ", ".")


def values_of(game: Game) -> dict[str, object]:
    """Returns what the builder's fields hold for this game."""
    cards = game.setup.possible_cards()
    names = {card: name for card, name in game.role_names.items() if card in cards}
    words = ((CARD_NAME, names), (SIDE_NAME, game.side_names), (FLAVOUR, game.flavour))
    return {
        LIST: str(Listing.of(game.setup, game.role_names)),
        **DEFAULTS,
        **game.options,
        POSSIBLE: game.possible_roles,
        **{f"{DROP}{number}": card for number, card in enumerate(game.cards_to_drop, 1)},
        **{field_name(kind, key): text for kind, texts in words for key, text in texts.items()},
    }


def as_text(game: Game) -> str:
    """Returns the text to share. `closed` always stands in it, so that it never keeps another setup's options."""
    values = values_of(game)
    lines = [str(values.pop(LIST)), ""]
    for name, value in values.items():
        if name == "closed" or value != DEFAULTS.get(name, []):
            lines.append(f"@{name} = {_written(value)}")
    return "\n".join(lines)


def take_settings(data: QueryDict) -> None:
    """Moves the settings of a shared text from the list to their fields. One that is unknown stays, and is marked."""
    rows, settings = [], {}
    for row in data.get(LIST, "").splitlines():
        found = _SETTING.fullmatch(row.strip())
        if found and _is_setting(found[1]) and _fits(found[1], found[2]):
            settings[found[1]] = found[2]
        else:
            rows.append(row)
    if settings:
        data[LIST] = "\n".join(rows).strip()
        _replace_settings(data, settings)


def _replace_settings(data: QueryDict, settings: Mapping[str, str]) -> None:
    for name in [name for name in data if _is_setting(name) and not name.startswith(WORDS)]:
        del data[name]
    for name, text in ({name: _written(value) for name, value in DEFAULTS.items()} | dict(settings)).items():
        if name == POSSIBLE:
            data.setlist(name, text.replace(",", " ").split())
        else:
            data[name] = re.sub(r"\\([\\n])", lambda found: "\n" if found[1] == "n" else "\\", text)


def _is_setting(name: str) -> bool:
    return name in DEFAULTS or name == POSSIBLE or name.startswith((DROP, *WORDS))


def _fits(name: str, text: str) -> bool:
    """Whether a box that is ticked or not gets a clear answer. Django would read "no" as a tick."""
    return not isinstance(DEFAULTS.get(name), bool) or text in ("true", "false")


def _written(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, bool):
        return str(value).lower()
    return "\\n".join(str(value).replace("\\", "\\\\").splitlines())
