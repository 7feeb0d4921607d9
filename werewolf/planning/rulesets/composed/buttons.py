"""What the builder's buttons do. Each changes the form's data, and nothing is stored until the game is announced."""

from django.http import QueryDict

from game_core.rulesets.composed import PRESETS, ROLES, parse_card
from werewolf.games.models import Game
from werewolf.planning.rulesets.composed import sharing
from werewolf.planning.rulesets.composed.listing import LONGEST_LIST, Line, Listing, as_name, read_listing
from werewolf.planning.rulesets.composed.sharing import FLAVOUR, LIST

MODIFIER_FIELDS = ("add_modifier_1", "add_modifier_2")


def press(data: QueryDict) -> None:
    """Carries out the button that sent this data, if any. Raises a `SetupError` for a card that cannot exist."""
    button, _, value = data.get("preview", "").partition(":")
    if button == "preset" and value in PRESETS:
        stored = PRESETS[value].to_json()
        stored["seat_count"] = stored.pop("seats")
        data[LIST] = sharing.as_text(Game(**stored))
    sharing.take_settings(data)
    if button not in ("add", "more", "fewer", "own") or len(data.get(LIST, "")) > LONGEST_LIST:
        return
    listing = read_listing(data.get(LIST, ""))
    if button == "add":
        listing.add(_picked_card(data, listing, value))
    elif button == "more":
        listing.add(parse_card(value).text)
    elif button == "fewer":
        listing.take_out(value)
    else:
        _make_manual(data, listing, value)
    data[LIST] = str(listing)


def _picked_card(data: QueryDict, listing: Listing, role: str) -> str:
    modifiers = [data.get(name, "") for name in MODIFIER_FIELDS] if role in ROLES else []
    role = listing.free_manual_key() if role == "manual" else role
    card = parse_card(" ".join([data.get("add_side", ""), *modifiers, role])).text
    for name in MODIFIER_FIELDS:
        data[name] = ""
    return card


def _make_manual(data: QueryDict, listing: Listing, text: str) -> None:
    key, name = listing.free_manual_key(), as_name(text)
    side, targets = data.get(f"own_side.{text}", ""), data.get(f"own_targets.{text}", "")
    card = parse_card(f"{side} {targets}-target {key}").text
    for line in listing.lines:
        if line.card is None and line.text == text:
            vars(line).update(vars(Line.of(card, line.count, {key: name})))
    data[FLAVOUR + key] = "" if name == text else text
