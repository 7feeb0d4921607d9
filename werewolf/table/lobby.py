"""Arranges the circle, the bots and the deck before the deal."""

from collections import Counter

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from forum.policy import NotAllowed
from game_core import Setup, SetupError, check_setup
from game_core.dealing import with_defaults
from game_core.rulesets.table import TableGame
from game_core.rulesets.table.room import is_between_nights, reseat
from game_core.rulesets.table.suggestions import suggested_chances
from game_core.setup import OptionValue, deck_of
from werewolf.table.context import TableContext, changing
from werewolf.table.joining import MOST_GUESTS, is_taken
from werewolf.table.models import Guest

RULES = TableGame()  # its limits and roles, which the lobby needs before there is a setup
SPECIAL_ROLES = tuple(role.id for role in RULES.roles if role.id != "villager")
BOT_NAMES = "Ada Bo Cleo Dirk Ewa Fritz Greta Hugo Ida Jan Kasia Lars Mila Niko Olga Piet Rosa Sven Tilda Ulf"


def _arrange(context: TableContext, circle: list[Guest]) -> None:
    """Seat the guests in this order. Any change asks everyone to confirm again."""
    if len(circle) > RULES.max_seats:
        raise NotAllowed(_("The circle is full: a table has at most %(most)d players.") % {"most": RULES.max_seats})
    for guest in context.guests:
        guest.place = circle.index(guest) if guest in circle else None
        guest.only_watches = guest.only_watches and guest.place is None
        guest.confirmed_order = False


def unseated(context: TableContext) -> list[Guest]:
    """Return the guests who have yet to say where they sit. Once the circle is full, the rest watch."""
    if len(context.circle) == RULES.max_seats:
        return []
    return [guest for guest in context.guests if guest.place is None and not guest.only_watches]


def sit_down(context: TableContext, guest: Guest) -> None:
    if guest.place is None:
        _arrange(context, [*context.circle, guest])


def only_watch(context: TableContext, guest: Guest) -> None:
    _arrange(context, [other for other in context.circle if other != guest])
    guest.only_watches = True


def confirm_order(context: TableContext, guest: Guest, order: str) -> None:
    if order != order_mark(context):
        raise NotAllowed(_("The circle has just changed. Have another look."))
    guest.confirmed_order = True


def order_mark(context: TableContext) -> str:
    return "-".join(guest.id[:4] for guest in context.circle)


def seat_the_rest(context: TableContext, host: Guest) -> None:
    _arrange(context, context.circle + unseated(context)[: RULES.max_seats - len(context.circle)])


def empty_the_circle(context: TableContext, host: Guest) -> None:
    _arrange(context, [guest for guest in context.circle if guest.is_bot])


def rearrange(context: TableContext, host: Guest, state: str) -> None:
    """Switch on or off the mode in which the host's screen lets him change seats in a game."""
    if state == "on" and not is_between_nights(context.running_game.state):
        raise NotAllowed(_("Seats can change by day only."))
    context.table.is_rearranging = state == "on"


def move(context: TableContext, host: Guest, guest_id: str, other_id: str) -> None:
    """Takes a guest out of the circle and puts him in at another's place. Those between shift up, the short way."""
    circle, guest, other = context.circle, context.guest(guest_id), context.guest(other_id)
    if guest not in circle or other not in circle or guest == other:
        return
    is_clockwise = (circle.index(other) - circle.index(guest)) % len(circle) <= len(circle) / 2
    circle.remove(guest)
    circle.insert(circle.index(other) + is_clockwise, guest)
    if context.game:
        if not is_between_nights(context.game.state):
            raise NotAllowed(_("Seats can change by day only."))
        context.write(reseat(context.game.state, [each.seat for each in circle if each.seat is not None]))
    _arrange(context, circle)


def add_bot(context: TableContext, host: Guest) -> None:
    name = next((name for name in BOT_NAMES.split() if not is_taken(name, context.guests)), None)
    if name is None or len(context.guests) >= MOST_GUESTS:
        raise NotAllowed(_("This table is full."))
    context.guests.append(bot := Guest(table=context.table, name=name, is_bot=True))
    sit_down(context, bot)


def fill_with_bots(context: TableContext, host: Guest) -> None:
    seat_the_rest(context, host)
    while len(context.circle) < RULES.default_seats:
        add_bot(context, host)


def expected_players(context: TableContext) -> int:
    return max(RULES.min_seats, min(len(context.circle) + len(unseated(context)), RULES.max_seats))


def deck_counts(context: TableContext) -> dict[str, int]:
    """Count the deck's cards by role. Villagers make up the number, so the host's deck survives an arrival."""
    seats = expected_players(context)
    chosen = context.table.deck or Counter(RULES.suggest(seats))
    counts = {role: chosen.get(role, 0) for role in SPECIAL_ROLES}
    return {"villager": max(0, seats - sum(counts.values())), **counts}


def change_deck(context: TableContext, host: Guest, role: str, direction: str) -> None:
    counts = deck_counts(context)
    if not counts.pop("villager") and direction == "more":
        raise NotAllowed(_("Every player has a card already. Take one out first."))
    if role in counts:
        context.table.deck = counts | {role: max(0, counts[role] + (1 if direction == "more" else -1))}


def suggest_deck(context: TableContext, host: Guest) -> None:
    context.table.deck = {}


def planned_setup(context: TableContext, *, with_house_rules: bool = True) -> Setup:
    seats = expected_players(context)
    options = {**suggested_chances(seats), **(context.table.house_rules if with_house_rules else {})}
    return with_defaults(Setup(RULES.id, seats, deck_of(**deck_counts(context)), options))


def save_house_rules(table_id: str, host_id: str, rules: dict[str, OptionValue], *, all_confirm_order: bool) -> None:
    with changing(table_id) as context:
        if context.game or not context.guest(host_id).is_host:
            raise NotAllowed(_("Only the host can change the settings, and only before the game."))
        context.table.house_rules, context.table.all_confirm_order = rules, all_confirm_order


def absentees(context: TableContext) -> list[Guest]:
    now = timezone.now()
    return [guest for guest in context.circle if guest.is_away(now)]


def start_problem(context: TableContext) -> str | None:
    """Return why the game cannot start yet, or None."""
    if waiting := unseated(context):
        return _("Not in the circle yet: %(names)s") % {"names": ", ".join(guest.name for guest in waiting)}
    if (missing := RULES.min_seats - len(context.circle)) > 0:
        return ngettext("%(count)d more player is needed.", "%(count)d more players are needed.", missing) % {
            "count": missing
        }
    setup = planned_setup(context)
    if len(setup.deck) > setup.seats:
        return _("The deck has more cards than there are players.")
    try:
        check_setup(setup)
    except SetupError:
        return _("The deck needs at least one wolf, and fewer wolves than others.")
    unsure = [guest.name for guest in context.circle if not (guest.confirmed_order or guest.is_bot)]
    if unsure and context.table.all_confirm_order:
        return _("Yet to confirm the circle: %(names)s") % {"names": ", ".join(unsure)}
    return None
