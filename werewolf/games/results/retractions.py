"""Marks what a retraction has undone, and tells those who held it."""

from django.utils import translation
from django.utils.translation import gettext as _

from forum.models import Post
from game_core import LEADER, PUBLIC, Answered, Entry, GameLog, View, Viewer, view_as_seen
from game_core.asks import Asked
from game_core.events import Died, Learned, Missed, NobodyDied, Promoted, Reason, ResultPublished, RoomOpened
from game_core.rulesets.composed.events import CardHeld, Told, Used, VictimTold
from werewolf.games.context import GameContext
from werewolf.games.results import private_results
from werewolf.games.results.changed_answers import changed_answers
from werewolf.games.results.delivered_texts import texts_with

Secret = Learned | Promoted | Told | VictimTold | CardHeld | Used  # What a result can tell one player.


def undone_entries(log: GameLog, viewer: Viewer, since: int) -> list[Entry]:
    """What stood for this viewer until the records from `since` on took it back."""
    retracted = {entry.position for entry in log.state.entries if entry.retracted}
    before = view_as_seen(log, viewer, until=since)
    return [entry for entry in before.entries if entry.position in retracted and not entry.retracted]


def secrets_undone(context: GameContext, log: GameLog) -> list[str]:
    """For a leader: what players have learned in private, and this longer log would take back."""
    undone = undone_entries(log, LEADER, len(context.log.records))
    told = [(context.words.sentence(entry.event), entry) for entry in undone if isinstance(entry.event, Secret)]
    return [" ".join([sentence, *texts_with(context, entry)]) for sentence, entry in told if sentence]


def mark_stories(context: GameContext, since: int) -> None:
    """Notes on each post that told a withdrawn result that it no longer holds."""
    marks: dict[str | None, list[str]] = {}
    with translation.override(context.game.language):
        for entry in undone_entries(context.log, PUBLIC, since):
            event, post_id = entry.event, context.history.post_ids[entry.position]
            if isinstance(event, ResultPublished | Died | NobodyDied) and not entry.correction:
                marks[post_id] = ["↩️ " + _("The leader has taken back this result. It no longer holds.")]
            elif isinstance(event, Died) and event.seat in context.view().alive:  # A removal stands, its sequel not.
                marks.setdefault(post_id, []).append(private_results.taken_back(context.words.sentence(event)))
    for post in Post.objects.filter(pk__in=marks.keys() - {None}):
        post.facts = "\n".join([*marks[post.pk], *post.facts.splitlines()])
        post.save(update_fields=["facts"])


def tell_seats(context: GameContext, since: int) -> None:
    def lines(seat: int) -> list[str]:
        before, undone = view_as_seen(context.log, seat, until=since), undone_entries(context.log, seat, since)
        changed = changed_answers(before.entries)
        return [line for entry in undone if entry.position not in changed and (line := _line(context, before, entry))]

    private_results.tell_each(context, context.accounts, lambda seat: (lines(seat), []))


def _line(context: GameContext, before: View, entry: Entry) -> str:
    event, seat = entry.event, before.seat
    match event:
        case Answered() if event.seat == seat or event.team:
            if not any(asked.ask.posthumous for asked in before.events(Asked) if asked.ask.key == event.key):
                text = _("Set aside, to count again if the question comes back: {answer}")
                return text.format(answer=context.words.sentence(event, you=seat))
        case Missed() if event.phase in before.misses.get(event.seat, ()):
            pass
        case CardHeld():
            card = context.words.role(context.view(event.seat).role or "")
            return "↩️ " + _("Your change of card is taken back. You are again: {role}.").format(role=card)
        case _ if not isinstance(event, Secret | RoomOpened | Reason):
            return ""
    sentence = context.words.sentence(event, you=seat)
    return sentence and private_results.taken_back(sentence)
