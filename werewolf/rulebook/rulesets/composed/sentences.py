"""Words the events of a composed game."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from game_core import Answered, Event
from game_core.asks import AskWithdrawn
from game_core.events import Died
from game_core.rulesets.composed import events
from game_core.rulesets.composed.rulings import ADD_DEATH, ADD_RESULT, CANCEL_ACTION, OPEN_ROOM
from werewolf.rulebook.rulesets.composed.names import ROLE_NAMES
from werewolf.rulebook.rulesets.composed.problems import FAILURES
from werewolf.rulebook.rulesets.composed.results import result

if TYPE_CHECKING:
    from werewolf.rulebook.wording import Wording

BOOKKEEPING = (
    AskWithdrawn,  # a day's role that is used, or a shot that is fired
    events.AsksKept,
    events.DayTalkSet,
    events.KillMade,
    events.LoversJoined,
    events.Poisoned,
    events.ShotTaken,
    events.WholeSetup,
)


def sentence(words: "Wording", event: Event, you: int | None) -> str | None:
    """Returns "" for bookkeeping, and None for an event that is worded as in any other game."""
    if isinstance(event, BOOKKEEPING):
        return ""
    return next(
        (text for topic in (_public, _private, _for_leaders) if (text := topic(words, event, you)) is not None), None
    )


def ruling_sentence(words: "Wording", event: Event, you: int | None) -> str | None:
    """Words only a leader's rulings and results, for a ruleset that borrows the review."""
    return sentence(words, event, you) if isinstance(event, events.Ruled | events.Told) else None


def _public(words: "Wording", event: Event, you: int | None) -> str | None:
    match event:
        case events.SetupShown(seated_by_hand=by_hand):
            return _("The leader has assigned roles by hand.") if by_hand else ""
        case Died():
            return _death(words, event)
        case events.FactionShown(seat, faction):
            return _("The side of {name} is confirmed: {side}.").format(name=words.name(seat), side=words.side(faction))
        case events.ShooterShown(seat, role):
            return _("{name} ({role}) has one last shot.").format(name=words.name(seat), role=ROLE_NAMES[role][1])
        case events.HangingSurvived(seat, card):
            return (
                _("{name} survives the hanging, and can no longer vote.").format(name=words.name(seat))
                + " "
                + _card(words, card)
            )
        case events.Silenced(seat):
            return _("{name} cannot vote today.").format(name=words.name(seat))
        case events.MayorNamed(seat, by_lot):
            text = _("{name} is picked at random to be mayor.") if by_lot else _("{name} is the new mayor.")
            return text.format(name=words.name(seat))
        case events.Hammered(_serial, voter, target):
            return _("The vote of {name} makes a majority for: {target}.").format(
                name=words.name(voter), target=choice_name(words, target)
            )
        case events.BallotsCounted(totals) if totals:
            tally = "; ".join(
                f"{name}: {votes}" + (f" ({voters})" if voters else "")
                for name, votes, voters in count_rows(words, event)
            )
            return _("The votes are counted. {tally}.").format(tally=tally)
        case events.BallotsCounted():
            return ""
        case events.VotesCleared():
            return _("All votes are cleared. Vote again.")
    return None


def choice_name(words: "Wording", target: int | None) -> str:
    return words.names(() if target is None else (target,))


def count_rows(words: "Wording", count: events.BallotsCounted) -> list[tuple[str, int, str]]:
    """Returns each choice with its votes and, unless the ballot was secret, its voters."""
    return [
        (
            choice_name(words, target),
            votes,
            ", ".join(words.name(voter) for voter, named in count.ballots if named == target),
        )
        for target, votes in count.totals
    ]


def _death(words: "Wording", death: Died) -> str:
    text = words.rulebook.causes[death.cause].sentence.format(name=words.name(death.seat))
    if death.role:
        return f"{text} {_card(words, death.role)}"
    if isinstance(death, events.DiedUnshown) and death.faction:
        return text + " " + _("Side: {side}.").format(side=words.side(death.faction))
    return text + " " + _("The role is not revealed.")


def _card(words: "Wording", card: str) -> str:
    """A leader's own name for a card says nothing of its side, so the usual one follows it."""
    name, usual = words.role(card), str(words.rulebook.roles[card].name)
    return _("Role: {role}.").format(role=name if name == usual else f"{name} – {usual}")


def _private(words: "Wording", event: Event, you: int | None) -> str | None:
    match event:
        case events.Told(seat):
            return _to(words, seat, you, result(words, event))
        case events.VictimTold(seat, victim):
            return _to(words, seat, you, _("Tonight's victim: {names}.").format(names=choice_name(words, victim)))
        case events.CardHeld(seat, card):
            text = _("Your card has changed. You are now: {role}.").format(role=words.role(card.text))
            return f"{text} {words.role_description(card.text)}" if seat == you else _to(words, seat, you, text)
        case events.Used(seat, ask, _count, targets, by_lot):
            if not by_lot:
                return ""
            return _to(
                words,
                seat,
                you,
                _("Picked at random for you ({ask}): {names}.").format(
                    ask=words.ask(ask).label, names=words.names(targets)
                ),
            )
    return None


def _to(words: "Wording", seat: int, you: int | None, text: str) -> str:
    return text if seat == you else _("{name} is told: {text}").format(name=words.name(seat), text=text)


def _for_leaders(words: "Wording", event: Event, you: int | None) -> str | None:
    match event:
        case events.Acted(seat, ask, sent, targets, failure):
            parts = [
                words.ask(ask).record.format(name=words.name(seat), names=words.targets(Answered(ask, seat, sent)))
            ]
            if targets != sent:
                parts.append(_("It lands on: {names}.").format(names=words.names(targets)))
            return " ".join([*parts, str(FAILURES[failure]) if failure else _("It works.")])
        case events.Ruled(kind, seats, key):
            return _ruling(words, kind, words.names(seats), key)
    return None


def _ruling(words: "Wording", kind: str, names: str, key: str) -> str:
    if kind == CANCEL_ACTION:
        return _("The leader cancels an action by {names}: {ask}.").format(names=names, ask=words.ask(key).label)
    texts = {
        ADD_DEATH: _("The leader adds a death: {names}."),
        ADD_RESULT: _("The leader adds a private result for: {names}."),
        OPEN_ROOM: _("The leader opens a room for: {names}."),
    }
    undone = _("The leader takes back a ruling on: {names}.")
    return texts.get(kind, undone).format(names=names)
