"""Words a composed game's events, results and flaws in English, for the command line."""

from collections.abc import Sequence

from game_core.records import Event
from game_core.rulesets.composed import events
from game_core.rulesets.composed.cards import CardFlaw

FLAWS: dict[str, str] = {
    CardFlaw.NO_FACTION: 'the card "{card}" does not start with a faction',
    CardFlaw.UNKNOWN_WORD: 'unknown role or modifier "{word}"',
    CardFlaw.MODIFIER_WITHOUT_ROLE: 'on the card "{card}" no role follows "{word}"',
    CardFlaw.MODIFIER_DOES_NOT_FIT: 'on the card "{card}" the modifier "{word}" does not fit its role',
    CardFlaw.WORD_TWICE: 'the card "{card}" has "{word}" once too often',
    CardFlaw.WRONG_FACTION: 'the faction of the card "{card}" cannot have "{word}"',
    CardFlaw.MILLER_AND_GODFATHER: 'the card "{card}" is both a miller and a godfather',
    CardFlaw.CARD_TOO_LONG: 'the card "{card}..." is too long',
    CardFlaw.BAD_SLOT: "a slot needs alternatives of one size, each with a weight above 0",
    CardFlaw.TOO_MANY_DECKS: "the slots make more than {word} decks",
    CardFlaw.BAD_SEATING: 'the card "{card}" cannot be seated there',
    CardFlaw.ROLE_NOT_LISTED: 'the card "{card}" has "{word}", which is not among the possible roles',
    CardFlaw.NEEDS_REVIEW: 'a closed deck with a manual role needs the option "review"',
}


def value_of(result: events.Told, names: Sequence[str]) -> object:
    """Return a result's value as a script has it."""
    if result.seats is not None:
        return [names[seat] for seat in result.seats]
    if result.ids is not None:
        return list(result.ids)
    return result.flag if result.word is None else result.word


def describe(event: Event, names: Sequence[str]) -> str | None:
    def named(*seats: int | None) -> str:
        return ", ".join("nobody" if seat is None else names[seat] for seat in seats)

    match event:
        case events.SetupShown(seated_by_hand=True):
            return "The leader has seated cards by hand."
        case events.Acted(seat, ask, _, targets, failure):
            outcome = f"fails ({failure.replace('_', ' ')})" if failure else "works"
            return f"[{ask} by {names[seat]}{' on ' * bool(targets)}{named(*targets)} {outcome}]"
        case events.Told(seat, _, ask, subject):
            value = value_of(event, names)
            about = "" if subject is None else f" about {names[subject]}"
            return f"{names[seat]} is told ({ask}){about}: {'no result' if value is None else value}."
        case events.VictimTold(seat, victim):
            return f"{names[seat]} is told that the kill names {named(victim)}."
        case events.LoversJoined(seats):
            return f"Lovers: {named(*seats)}."
        case events.FactionShown(seat, shown) | events.ShooterShown(seat, shown):
            return f"{names[seat]} is shown to be {shown}."
        case events.HangingSurvived(seat, card):
            return f"{names[seat]} ({card}) survives the hanging, and votes no more."
        case events.Silenced(seat):
            return f"{names[seat]} cannot vote tomorrow."
        case events.MayorNamed(seat, by_lot):
            return f"{names[seat]} is the mayor{' by lot' * by_lot}."
        case events.Hammered(_, voter, target):
            return f"The vote of {names[voter]} makes a majority for {named(target)}."
        case events.BallotsCounted(totals) if totals:
            return f"Votes: {', '.join(f'{named(target)} {votes}' for target, votes in totals)}."
        case events.VotesCleared():
            return "The votes are cleared."
        case events.CardHeld(seat, card):
            return f"{names[seat]} holds {card.text}."
        case events.Ruled(kind, seats, key):
            return f"The leader rules: {kind.replace('_', ' ')}, {named(*seats)} {key}".rstrip() + "."
    return None
