"""Each event of a game's log as a sentence."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from game_core import Answered, CardsSwapped, Event, Survived, Verdict, asks, events
from game_core.carrying import AnswerLapsed
from game_core.withdrawing import AnswerWithdrawn
from werewolf.rulebook.terms import AskWords, Sentences

if TYPE_CHECKING:
    from werewolf.rulebook.wording import Wording

BOOKKEEPING = (
    events.GameBegan,
    events.SeedDrawn,
    events.StepOpened,
    events.StepClosed,
    events.ResultPublished,
    asks.Asked,
    asks.Posted,
)


def sentence(words: "Wording", event: Event, you: int | None) -> str:
    if (own := words.rulebook.own_sentence) and (worded := own(words, event, you)) is not None:
        return worded
    if isinstance(event, BOOKKEEPING):
        return ""
    for topic in (_roles, _answers, _results, _cards, _corrections):
        if text := topic(words, event, you):
            return text
    raise LookupError(f"There are no words for the event {event.name}.")


def _sentence_for(words: "Wording", sentences: Sentences, seat: int, you: int | None, **blanks: object) -> str:
    return (sentences.to_you if seat == you else sentences.about).format(name=words.name(seat), **blanks)


def _roles(words: "Wording", event: Event, you: int | None) -> str | None:
    match event:
        case events.RoleDealt(seat, role):
            return _sentence_for(words, words.rulebook.dealt, seat, you, role=words.role(role))
        case events.Promoted(seat, role):
            sentences = Sentences(
                _("You take over a role. From now on you are: {role}."), _("{name} takes over a role: {role}.")
            )
            return _sentence_for(words, sentences, seat, you, role=words.role(role, words.rulebook.heir))
        case events.RoomOpened(team, seats):
            return _("{room} is open to: {names}.").format(room=words.room(team), names=words.names(seats))
        case events.Learned():
            return _learned(words, event, you)
    return None


def _learned(words: "Wording", event: events.Learned, you: int | None) -> str:
    facts = words.rulebook.facts
    if not event.is_role:
        return _sentence_for(words, facts[event.fact], event.seat, you, subject=words.name(event.subject))
    role = words.role(event.fact)
    if event.centre:
        return _sentence_for(words, facts["centre_card"], event.seat, you, subject=event.subject, role=role)
    sentences = facts["own_card" if event.subject == event.seat else "role"]
    return _sentence_for(words, sentences, event.seat, you, subject=words.name(event.subject), role=role)


def _answer(words: "Wording", ask: AskWords, answer: Answered, you: int | None) -> str:
    parts = [_sentence_for(words, Sentences(ask.receipt, ask.record), answer.seat, you, names=words.targets(answer))]
    if answer.final:
        parts.append(_("This vote is final."))
    if answer.by_leader:
        parts.append(_("The leader entered this."))
    return " ".join(parts)


def _answers(words: "Wording", event: Event, you: int | None) -> str | None:
    match event:
        case Answered():
            return _answer(words, words.ask(event.ask), event, you)
        case asks.OrderLeft(order) if order.targets:
            return _answer(words, words.rulebook.orders[order.ask], order, you)
        case asks.OrderLeft(order):
            sentences = Sentences(
                _("You have withdrawn a standing order: {ask}."), _("{name} withdraws a standing order: {ask}.")
            )
            return _sentence_for(words, sentences, order.seat, you, ask=words.rulebook.orders[order.ask].label)
        case asks.AskWithdrawn(ask):
            return _("After a correction, this question has been withdrawn: {ask}.").format(ask=words.ask(ask).label)
        case AnswerWithdrawn(answer):
            sentences = Sentences(_("You take back your choice: {ask}."), _("{name} takes back their choice: {ask}."))
            return _sentence_for(words, sentences, answer.seat, you, ask=words.ask(answer.ask).label)
        case asks.AnswerVoided():
            return _voided(words, event, you)
        case AnswerLapsed(answer):
            sentences = Sentences(
                _("Your answer from before the correction no longer counts ({ask}: {names}). You are not punished."),
                _("The answer that {name} gave before the correction no longer counts ({ask}: {names})."),
            )
            label = words.ask(answer.ask).label
            return _sentence_for(words, sentences, answer.seat, you, ask=label, names=words.targets(answer))
        case events.Missed(seat, _phase, missed):
            sentences = Sentences(_("You missed a deadline: {asks}."), _("{name} missed a deadline: {asks}."))
            return _sentence_for(
                words, sentences, seat, you, asks=", ".join(str(words.ask(ask).label) for ask in missed)
            )
    return None


def _voided(words: "Wording", event: asks.AnswerVoided, you: int | None) -> str:
    answer = event.answer
    sentences = Sentences(
        _("Your answer is void ({ask}: {names})."), _("The answer from {name} is void ({ask}: {names}).")
    )
    parts = [
        _sentence_for(words, sentences, answer.seat, you, ask=words.ask(answer.ask).label, names=words.targets(answer))
    ]
    if event.removed is not None:
        parts.append(_("{name} is no longer in the game.").format(name=words.name(event.removed)))
    if answer.seat == you and event.removed != you and not event.late:
        parts.append(_("You may answer again, and are not punished if you do not."))
    return " ".join(parts)


def _results(words: "Wording", event: Event, you: int | None) -> str | None:
    rulebook = words.rulebook
    match event:
        case events.PhaseBegan(phase):
            return _("{phase} begins.").format(phase=words.phase(phase))
        case events.VotesCounted(votes):
            return _count(words, votes)
        case events.Died(seat, cause, role):
            sentences = Sentences(
                _("You are out of the game ({cause}). Your role: {role}."), rulebook.causes[cause].sentence
            )
            role = words.role(role, words.dealt_roles.get(seat))
            return _sentence_for(words, sentences, seat, you, role=role, cause=words.cause(cause))
        case events.NobodyDied(why):
            return str(rulebook.no_death[why])
        case Survived(seat):
            sentences = Sentences(
                _("You were attacked in the night, and survived."), _("{name} was attacked, and survived.")
            )
            return _sentence_for(words, sentences, seat, you)
        case events.Reason(code, by) if by == you and code in rulebook.reasons_to_you:
            return str(rulebook.reasons_to_you[code])
        case events.Reason(code, by, target):
            seats = {"by": by, "target": target}
            return rulebook.reasons[code].format(**{k: words.name(v) for k, v in seats.items() if v is not None})
        case events.GameEnded():
            return _ending(words, event, you)
    return None


def _count(words: "Wording", votes: tuple[tuple[int, int], ...]) -> str:
    voters: dict[int, list[int]] = {}
    for voter, target in votes:
        voters.setdefault(target, []).append(voter)
    ranked = sorted(voters.items(), key=lambda item: (-len(item[1]), item[0]))
    tally = "; ".join(f"{words.name(target)}: {len(seats)} ({words.names(seats)})" for target, seats in ranked)
    return _("The votes are counted. {tally}.").format(tally=tally) if votes else _("There are no votes to count.")


def _ending(words: "Wording", event: events.GameEnded, you: int | None) -> str:
    if event.cancelled:
        return _("The leader has cancelled the game.")
    parts = [_("The leader has ended the game.")] if event.by_leader else []
    parts.append(words.victory(event.side))
    if event.winners:
        parts.append(_("The winners: {names}.").format(names=words.names(event.winners)))
    if you in event.winners:
        parts.append(_("You win!"))
    return " ".join(parts)


def _cards(words: "Wording", event: Event, you: int | None) -> str | None:
    match event:
        case events.CentreDealt(cards):
            return _("The cards in the centre: {cards}.").format(cards=", ".join(map(words.role, cards)))
        case CardsSwapped():
            return _swap(words, event)
        case Verdict(seat, card, _side, row, won):
            if won:
                sentences = Sentences(_("You win. Your card at dawn: {role}."), _("{name} wins. Card at dawn: {role}."))
            else:
                sentences = Sentences(
                    _("You lose. Your card at dawn: {role}."), _("{name} loses. Card at dawn: {role}.")
                )
            return f"{_sentence_for(words, sentences, seat, you, role=words.role(card))} {words.rulebook.reasons[row]}"
    return None


def _swap(words: "Wording", event: CardsSwapped) -> str:
    if event.centre:
        text = _("{name} ({role}) swaps with centre card {second}: gives up {first_card}, gets {second_card}.")
    elif event.by == event.first:
        text = _("{name} ({role}) swaps with {second}: gives up {first_card}, gets {second_card}.")
    else:
        text = _("{name} ({role}) swaps two cards: {first} now holds {second_card}, and {second} holds {first_card}.")
    return text.format(
        name=words.name(event.by),
        role=words.role(event.role),
        first=words.name(event.first),
        second=event.second if event.centre else words.name(event.second),
        first_card=words.role(event.cards[0]),
        second_card=words.role(event.cards[1]),
    )


def _corrections(words: "Wording", event: Event, you: int | None) -> str | None:
    match event:
        case events.MissStruck(seat):
            sentences = Sentences(
                _("The leader has excused one of your missed rounds."),
                _("The leader has excused a round that {name} missed."),
            )
            return _sentence_for(words, sentences, seat, you)
        case events.Replaced(seat):
            return _("A player has been replaced. Now playing: {name}.").format(name=words.name(seat))
        case events.Reopened():
            return _("The round is open again, and the votes and actions that were in still count.")
        case events.Retracted():
            return _("The leader has taken back the last result. The round is open again.")
    return None
