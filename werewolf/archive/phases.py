"""A finished game, phase by phase: as it really was, or as one viewer saw it while it ran."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from django.utils.safestring import SafeString

from forum.pages.fragments import filled
from game_core import LEADER, Answered, CardsSwapped, Entry, Verdict, View, Viewer, events, view_as_seen
from game_core.rulesets.composed.events import Acted, BallotsCounted, CardHeld, DiedUnshown
from werewolf.archive.finished import FinishedGame
from werewolf.archive.pictures import TableCard, VotePicture, cards_on_the_table, vote_picture
from werewolf.games.pages.timeline import private_answers
from werewolf.games.results.changed_answers import changed_answers
from werewolf.games.results.delivered_texts import texts_with
from werewolf.rulebook import Wording

KINDS = {
    events.Died: "death",
    DiedUnshown: "death",
    events.NobodyDied: "outcome",
    events.GameEnded: "outcome",
    events.Reason: "reason",
    events.Missed: "miss",
    CardsSwapped: "cards",
    Verdict: "verdict",
}


@dataclass
class ReplayLine:
    text: str
    kind: str
    glyph: str = ""
    is_retracted: bool = False
    is_changed: bool = False  # An answer that never took effect.
    is_correction: bool = False
    reason: str = ""  # The leader's.
    post_id: str | None = None
    votes: VotePicture | None = None
    cards: list[TableCard] = field(default_factory=list)

    @property
    def html(self) -> SafeString:
        values = {"text": self.text, "glyph": self.glyph, "post_id": self.post_id or ""}
        return filled("archive/parts/sentence.html", values, is_retracted=self.is_retracted, is_changed=self.is_changed)


@dataclass
class ReplayPhase:
    number: int
    title: str
    is_day: bool
    ballots: list[ReplayLine] = field(default_factory=list)  # One by one; the count sums them up.
    lines: list[ReplayLine] = field(default_factory=list)
    changed: list[ReplayLine] = field(default_factory=list)  # The other answers that never took effect.
    deaths: list[str] = field(default_factory=list)
    story_id: str | None = None


def replay_phases(context: FinishedGame, viewer: Viewer) -> list[ReplayPhase]:
    """Lists a game's phases as one viewer saw them.

    `LEADER` saw everything but the seed, so his is the game as it really was.
    """
    seen = view_as_seen(context.log, viewer)
    reasons = dict(context.game.log.exclude(reason="").values_list("position", "reason"))
    phase, changed = View().phase, changed_answers(seen.entries)
    chapters = [ReplayPhase(0, context.words.phase(phase), is_day=False)]
    words, sitting, last_reason = context.words, None, ""
    # What became of an action repeats its answer.
    repeated = {
        (each.phase, each.retracted, each.event.seat, each.event.ask)
        for each in seen.entries
        if isinstance(each.event, Acted)
    }
    so_far, folded = View(viewer=viewer), 0

    def view_after(entry: Entry) -> View:
        """Folds on from the entry before, so that the log is read once however many counts it holds."""
        nonlocal folded
        so_far.catch_up(context.log, folded, entry.position + 1)
        folded = entry.position + 1
        return so_far

    for entry, players in context.with_players(seen.entries):
        if players is not sitting:
            words, sitting = context.words_among(players), players
        event, chapter = entry.event, chapters[-1]
        if isinstance(event, events.PhaseBegan):
            phase = event.phase
            if not entry.retracted:
                chapters.append(ReplayPhase(phase.number, words.phase(phase), phase.is_day))
            continue
        if isinstance(event, events.Retracted):
            phase = view_after(entry).phase
        if isinstance(event, events.ResultPublished | events.GameEnded) and not entry.retracted:
            chapter.story_id = chapter.story_id or context.history.post_ids[entry.position]
        if isinstance(event, events.Died) and not entry.retracted:
            chapter.deaths.append(f"{words.glyph(event.role)} {words.name(event.seat)}")
        if line := _line(context, words, entry, viewer, partial(view_after, entry)):
            # One correction writes several records, and its reason is told with the first.
            reason = reasons.get(entry.position, "")
            line.reason, last_reason = "" if reason == last_reason else reason, reason
            line.is_changed = entry.position in changed
            if not isinstance(event, Answered):
                chapter.lines.append(line)
            elif context.rules.takes_back.get(event.ask, event.ask) == phase.ballot:
                chapter.ballots.append(line)
                if event.by_leader or (event.seat == seen.seat and not line.is_changed):
                    chapter.lines.append(line)
            elif line.is_changed and not event.by_leader:
                chapter.changed.append(line)
            elif event.by_leader or (entry.phase, entry.retracted, event.seat, event.ask) not in repeated:
                chapter.lines.append(line)
    for answer in private_answers(context, viewer):
        # One from a phase that was taken back, and never came again, goes with the last that stands.
        chapter = next(each for each in reversed(chapters) if each.number <= answer.phase)
        chapter.lines.append(ReplayLine(answer.text, "plain", "✉️"))
    return chapters


def _line(
    context: FinishedGame, words: Wording, entry: Entry, viewer: Viewer, then: Callable[[], View]
) -> ReplayLine | None:
    event = entry.event
    # Told about the player, not to him: the reader is someone else.
    if not (text := words.sentence(event)) or (isinstance(event, CardHeld) and not entry.phase):
        return None
    text = " ".join([text, *texts_with(context, entry)])
    line = ReplayLine(
        text, KINDS.get(type(event), "plain"), is_retracted=entry.retracted, is_correction=entry.correction
    )
    match event:
        case events.Died(role=role) | events.RoleDealt(role=role) | CardsSwapped(role=role) | Verdict(card=role):
            line.glyph = words.glyph(role)
        case Answered(public=True, by_leader=False):
            line.post_id = context.history.post_ids[entry.position]
        case events.VotesCounted(votes) if votes and not entry.retracted:
            line.votes = vote_picture(context, words, votes, then().known_roles)
        case BallotsCounted(ballots=ballots) if not entry.retracted:
            if named := [(voter, target) for voter, target in ballots if target is not None]:
                line.votes = vote_picture(context, words, named, then().known_roles)
    if viewer is LEADER and isinstance(event, CardsSwapped | events.CentreDealt) and not entry.retracted:
        line.cards = cards_on_the_table(context, words, then(), event if isinstance(event, CardsSwapped) else None)
    return line
