"""Writes a played script out as English text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game_core import events
from game_core.asks import Answered, AnswerVoided, OrderLeft, Posted
from game_core.carrying import AnswerLapsed
from game_core.records import Event
from game_core.scripts.playing import ScriptRun


def transcript_lines(run: ScriptRun) -> Iterator[str]:
    script, state = run.script, run.game.state
    names = script.names
    yield f"{script.setup.ruleset}: " + ", ".join(f"{names[seat]} ({role})" for seat, role in state.dealt.items())
    centre_asks = {verb.id for verb in run.rules.verbs if verb.centre}
    for entry in state.entries:
        event = entry.event
        if isinstance(event, events.PhaseBegan):
            yield f"\nPhase {entry.phase}: {event.phase.id} {event.phase.count}"
        elif not entry.phase and not entry.public and type(event) in run.rules.events:
            continue  # the first line has the deal
        elif line := _sent(event, names, centre_asks) or _happened(event, names) or run.rules.describe(event, names):
            yield f"  {line}{' (taken back)' if entry.retracted else ''}"
    yield ""
    for refused in run.refused:
        sender = refused.player or "the leader"
        yield f"Refused in phase {refused.phase}: {sender}, {refused.ask} ({_words(refused.why)})"
    if state.ending is None:
        yield "The game goes on."
    elif state.ending.winners:
        yield f"Winners ({state.ending.side or 'no side'}): {', '.join(names[seat] for seat in state.ending.winners)}"
    else:
        yield "The game is cancelled." if state.ending.cancelled else "Nobody wins."


def _words(code: str) -> str:
    return code.replace("_", " ")


def _sent(event: Event, names: Sequence[str], centre_asks: set[str]) -> str | None:
    answer = event.order if isinstance(event, OrderLeft) else event
    if not isinstance(answer, Answered):
        return None
    targets = [str(target) if answer.ask in centre_asks else names[target] for target in answer.targets]
    marks = {"standing order": answer is not event, "final": answer.final, "entered by the leader": answer.by_leader}
    notes = "".join(f" ({mark})" for mark, applies in marks.items() if applies)
    return f"{names[answer.seat]}: {answer.ask} {', '.join(targets) or 'nobody'}{notes}"


def _happened(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case Posted(seat):
            return f"{names[seat]}: post"
        case events.VotesCounted(votes) if votes:
            counts = Counter(target for _, target in votes).most_common()
            return f"Votes: {', '.join(f'{names[target]} {count}' for target, count in counts)}."
        case events.Died(seat, cause, role):
            return f"{names[seat]} ({role or 'not shown'}) dies: {_words(cause)}."
        case events.NobodyDied(why):
            return f"Nobody dies: {_words(why)}."
        case events.Learned(seat, subject, fact, centre=centre):
            about = f"centre card {subject}" if centre else names[subject]
            return f"{names[seat]} learns about {about}: {fact}."
        case events.Promoted(seat, role):
            return f"{names[seat]} becomes {role}."
        case events.Reason(code, by, target):
            seats = ", ".join(names[seat] for seat in (by, target) if seat is not None)
            return f"[{_words(code)}{': ' if seats else ''}{seats}]"
        case events.Missed(seat, asks=asks):
            return f"{names[seat]} misses: {', '.join(asks)}."
        case AnswerVoided(answer):
            return f"The {answer.ask} of {names[answer.seat]} is void."
        case events.MissStruck(seat, phase):
            return f"The leader strikes the miss of {names[seat]} in phase {phase}."
        case events.Replaced(seat):
            return f"The seat of {names[seat]} gets a new player."
        case AnswerLapsed(answer):
            return f"The earlier {answer.ask} of {names[answer.seat]} lapses."
        case events.Reopened(phase):
            return f"The leader reopens phase {phase} before its result."
        case events.Retracted(phase):
            return f"The leader takes back the result of phase {phase}, which reopens."
    return None
