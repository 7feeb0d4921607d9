"""What the builder's buttons do. Each changes the form's data, and nothing is stored until the game is announced."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core.rulesets.composed import FACTIONS, PRESETS, ROLES, parse_card
from werewolf.games.models import Game
from werewolf.games.reading.rulesets.cards import usual_faction
from werewolf.planning.rulesets.composed import sharing
from werewolf.planning.rulesets.composed.listing import LONGEST_LIST, Line, Listing, as_name, read_listing
from werewolf.planning.rulesets.composed.sharing import CARD_NAME, FLAVOUR, LIST, field_name

MODIFIER_FIELDS = ("add_modifier_1", "add_modifier_2")


def press(data: QueryDict) -> None:
    """Carries out the button that sent this data, if any. A card that cannot be made raises an error."""
    button, _, value = data.get("preview", "").partition(":")
    if button == "preset" and value in PRESETS:
        stored = PRESETS[value].to_json()
        stored["seat_count"] = stored.pop("seats")
        data[LIST] = sharing.as_text(Game(**stored))
    sharing.take_settings(data)
    if button not in ("add", "more", "fewer", "own", "untitle") or len(data.get(LIST, "")) > LONGEST_LIST:
        return
    listing = read_listing(data.get(LIST, ""))
    if button == "add":
        listing.add(_picked_card(data, listing, value))
    elif button == "more":
        listing.add(parse_card(value).text)
    elif button == "fewer":
        listing.take_out(value)
    elif button == "untitle":
        if listing.title:
            listing.fixed.insert(0, Line(listing.title, 1, None))
        listing.title = ""
    else:
        _make_manual(data, listing, value)
    data[LIST] = str(listing)


def _picked_card(data: QueryDict, listing: Listing, role: str) -> str:
    modifiers = [data.get(name, "") for name in MODIFIER_FIELDS] if role in ROLES else []
    side = _chosen(data.get("add_side") or (usual_faction([role]) if role in ROLES else None))
    role = listing.free_manual_key() if role == "manual" else role
    card = parse_card(" ".join([side, *modifiers, role])).text
    for name in MODIFIER_FIELDS:
        data[name] = ""
    return card


def _make_manual(data: QueryDict, listing: Listing, label: str) -> None:
    if label not in listing.unread:
        return
    text = listing.unread[label].text
    key, name = listing.free_manual_key(), as_name(text)
    side, targets = _chosen(data.get(f"own_side.{label}")), data.get(f"own_targets.{label}", "")
    card = parse_card(f"{side} {targets}-target {key}").text
    for line in listing.lines:
        if line.card is None and line.label == label:
            vars(line).update(vars(Line.of(card, line.count, {key: name})))
    data[FLAVOUR + key] = "" if name == text else text


def _chosen(side: str | None) -> str:
    if side is None or side not in FACTIONS:
        raise NotAllowed(_("Choose the side that this role wins with."))
    return side


def carry_words(data: QueryDict, cards: list[str]) -> None:
    """Moves the name and flavour of a card that has left the list to the one new card with its side and roles."""
    new = [card for card in cards if field_name(CARD_NAME, card) not in data]
    for name in [name for name in data if name.startswith((CARD_NAME, FLAVOUR)) and data[name]]:
        kind, _dot, key = name.partition(".")
        old = key.replace(".", " ")
        heirs = [field_name(f"{kind}.", card) for card in new if _without_modifiers(card) == _without_modifiers(old)]
        if old not in cards and len(heirs) == 1 and not data.get(heirs[0]):
            data.setlist(heirs[0], data.pop(name))


def _without_modifiers(card: str) -> set[str]:
    return {word for word in card.split() if word in FACTIONS or word.partition(":")[0] in ROLES}
