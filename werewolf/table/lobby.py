"""Before the deal: the circle, the bots and the deck."""

from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from forum.policy import Refusal
from game_core import RULESETS, Setup, SetupError, check_setup
from game_core.dealing import with_defaults
from game_core.rulesets.table.room import is_between_nights, reseat
from game_core.rulesets.table.suggestions import suggested_chances
from game_core.setup import OptionValue, deck_of
from werewolf.table.door import MOST_GUESTS, is_taken
from werewolf.table.models import Guest
from werewolf.table.party import Party, changing

RULES = RULESETS["table"]
SPECIAL_ROLES = tuple(role.id for role in RULES.roles if role.id != "villager")
BOT_NAMES = "Ada Bo Cleo Dirk Ewa Fritz Greta Hugo Ida Jan Kasia Lars Mila Niko Olga Piet Rosa Sven Tilda Ulf"


def _arrange(party: Party, circle: list[Guest]) -> None:
    """A confirmation is of one order, so any change asks again."""
    if len(circle) > RULES.max_seats:
        raise Refusal(_("The circle is full: a table has at most %(most)d players.") % {"most": RULES.max_seats})
    for guest in party.guests:
        guest.place = circle.index(guest) if guest in circle else None
        guest.only_watches = guest.only_watches and guest.place is None
        guest.confirmed_order = False


def standing(party: Party) -> list[Guest]:
    """Those who have yet to say where they sit. Once the circle is full, the rest watch."""
    if len(party.circle) == RULES.max_seats:
        return []
    return [guest for guest in party.guests if guest.place is None and not guest.only_watches]


def sit_down(party: Party, guest: Guest) -> None:
    if guest.place is None:
        _arrange(party, [*party.circle, guest])


def only_watch(party: Party, guest: Guest) -> None:
    _arrange(party, [other for other in party.circle if other != guest])
    guest.only_watches = True


def confirm_order(party: Party, guest: Guest, order: str) -> None:
    if order != order_mark(party):
        raise Refusal(_("The circle has just changed. Have another look."))
    guest.confirmed_order = True


def order_mark(party: Party) -> str:
    return "-".join(guest.id[:4] for guest in party.circle)


def seat_the_rest(party: Party, host: Guest) -> None:
    _arrange(party, party.circle + standing(party)[: RULES.max_seats - len(party.circle)])


def empty_the_circle(party: Party, host: Guest) -> None:
    _arrange(party, [guest for guest in party.circle if guest.is_bot])


def move(party: Party, host: Guest, guest_id: str, other_id: str) -> None:
    """Takes a guest out of the circle and puts him in at another's place. Those between shift up, the short way."""
    circle, guest, other = party.circle, party.guest(guest_id), party.guest(other_id)
    if guest not in circle or other not in circle or guest == other:
        return
    is_clockwise = (circle.index(other) - circle.index(guest)) % len(circle) <= len(circle) / 2
    circle.remove(guest)
    circle.insert(circle.index(other) + is_clockwise, guest)
    if party.game:
        if not is_between_nights(party.game.state):
            raise Refusal(_("Seats can change by day only."))
        party.write(reseat(party.game.state, [each.seat for each in circle if each.seat is not None]))
    _arrange(party, circle)


def add_bot(party: Party, host: Guest) -> None:
    name = next((name for name in BOT_NAMES.split() if not is_taken(name, party.guests)), None)
    if name is None or len(party.guests) >= MOST_GUESTS:
        raise Refusal(_("This table is full."))
    party.guests.append(bot := Guest(table=party.table, name=name, is_bot=True))
    sit_down(party, bot)


def fill_with_bots(party: Party, host: Guest) -> None:
    seat_the_rest(party, host)
    while len(party.circle) < RULES.default_seats:
        add_bot(party, host)


def expected_players(party: Party) -> int:
    return max(RULES.min_seats, min(len(party.circle) + len(standing(party)), RULES.max_seats))


def deck_counts(party: Party) -> dict[str, int]:
    """Villagers make up the number, so the host's deck survives an arrival."""
    seats = expected_players(party)
    chosen = party.table.deck or Counter(RULES.suggest(seats))
    counts = {role: chosen.get(role, 0) for role in SPECIAL_ROLES}
    return {"villager": max(0, seats - sum(counts.values())), **counts}


def change_deck(party: Party, host: Guest, role: str, direction: str) -> None:
    counts = deck_counts(party)
    if not counts.pop("villager") and direction == "more":
        raise Refusal(_("Every player has a card already. Take one out first."))
    if role in counts:
        party.table.deck = counts | {role: max(0, counts[role] + (1 if direction == "more" else -1))}


def suggest_deck(party: Party, host: Guest) -> None:
    party.table.deck = {}


def planned_setup(party: Party, *, with_house_rules: bool = True) -> Setup:
    seats = expected_players(party)
    options = {**suggested_chances(seats), **(party.table.house_rules if with_house_rules else {})}
    return with_defaults(Setup(RULES.id, seats, deck_of(**deck_counts(party)), options))


def save_house_rules(table_id: str, host_id: str, rules: dict[str, OptionValue], *, all_confirm_order: bool) -> None:
    with changing(table_id) as party:
        if party.game or not party.guest(host_id).is_host:
            raise Refusal(_("Only the host can change the settings, and only before the game."))
        party.table.house_rules, party.table.all_confirm_order = rules, all_confirm_order


def obstacle(party: Party) -> str | None:
    """Why the game cannot start yet."""
    if waiting := standing(party):
        return _("Not in the circle yet: %(names)s") % {"names": ", ".join(guest.name for guest in waiting)}
    if (missing := RULES.min_seats - len(party.circle)) > 0:
        return ngettext("%(count)d more player is needed.", "%(count)d more players are needed.", missing) % {
            "count": missing
        }
    setup = planned_setup(party)
    if len(setup.deck) > setup.seats:
        return _("The deck has more cards than there are players.")
    try:
        check_setup(setup)
    except SetupError:
        return _("The deck needs at least one wolf, and fewer wolves than others.")
    unsure = [guest.name for guest in party.circle if not (guest.confirmed_order or guest.is_bot)]
    if unsure and party.table.all_confirm_order:
        return _("Yet to confirm the circle: %(names)s") % {"names": ", ".join(unsure)}
    return None
