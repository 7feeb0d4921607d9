"""What a seat is told in its private thread, always from that seat's own view and in its player's language."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from django.urls import reverse
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum import actions as forum
from forum.models import Persona, Post
from forum.notifications import News, deliver
from game_core import Entry, Event, Pace, Record, View, view_as_seen
from game_core.asks import Asked
from game_core.events import Learned, PhaseBegan, Promoted, Reason
from game_core.rulesets.composed.events import Told
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.models import Player
from werewolf.games.results.delivered_texts import leaders_texts, players_texts, texts_with
from werewolf.games.results.news import DESK, PRIVATE, ROLE, Topic, news_for
from werewolf.rulebook.terms import Text


def notice(
    context: GameContext, player: Player, text: str, *, facts: Iterable[str] = (), read_by: Sequence[Persona] = ()
) -> Post:
    """Posts a notice in a seat's thread.

    The leaders have the desk, so the site's own words never make a seat's thread unread for them.
    """
    return forum.publish(
        player.thread,
        context.game.narrator,
        text,
        style=Post.Style.NOTICE,
        facts=facts,
        quiet=True,
        read_by=[*context.leaders, *read_by],
    )


def send_roles(context: GameContext, players: Sequence[Player], *, again: bool = False) -> None:
    news = []
    for player in players:
        if user := context.accounts.get(player.seat):
            with translation.override(user.language):
                post = notice(context, player, _role_message(context, context.view(player.seat), again=again))
            news += news_for(context, [user], ROLE, post.get_absolute_url(), player.thread)
    announce(context, news)


def tell_secrets(
    context: GameContext, since: int, *, reason: str = "", heading: Text = "", all_called: bool = False
) -> None:
    """Tells each seat what the records from `since` on hold for it alone.

    If all have just been called to the site, only a question gets a mail or push of its own: one more on a lock
    screen would show who has a role.
    """

    def message(seat: int) -> tuple[list[str], list[str]]:
        seen = view_as_seen(context.log, seat)
        entries = [entry for entry in seen.entries if entry.position >= since and not entry.public]
        lines = [
            line
            for entry in entries
            for line in (_line(context, seen, entry), *leaders_texts(context, entry.event))
            if line
        ]
        # The reason is for those who could see what was corrected, not for all whom its consequences reach.
        saw_it = reason and any(entry.position == since for entry in seen.entries)
        # What players wrote goes with the facts, which are plain text.
        facts = [text for entry in entries for text in players_texts(context, entry)]
        facts += [leaders_reason(reason)] if saw_it else []
        return [str(heading), *lines] if lines and heading else lines, facts

    # The audiences only pick whose views are worth folding. Every word comes from the seat's view.
    records = [each for each in context.log.records[since:] if _is_news(each)]
    told = {seat for each in records for seat in _seats(each.audience)}
    asked = {seat for each in records if isinstance(each.event, Asked) for seat in _seats(each.audience)}
    tell_each(context, told, message, on_site_only=told - asked if all_called else ())


def tell_each(
    context: GameContext,
    seats: Iterable[int],
    message: Callable[[int], tuple[list[str], list[str]]],
    *,
    on_site_only: Collection[int] = (),
) -> None:
    """Sends each seat the lines and facts that `message` gives in its player's language, if there are lines."""
    news = []
    for seat in sorted(context.accounts.keys() & seats):
        user, player = context.accounts[seat], context.seated[seat]
        with translation.override(user.language):
            lines, facts = message(seat)
        if lines:
            post = notice(context, player, "\n".join(lines), facts=facts)
            [item] = news_for(context, [user], PRIVATE, post.get_absolute_url(), player.thread)
            news.append(replace(item, by_mail=seat not in on_site_only))
    announce(context, news)


def announce(context: GameContext, news: Sequence[News]) -> None:
    if not context.game.is_practice:
        deliver(news)


def alert_leaders(context: GameContext, topic: Topic = DESK) -> None:
    """Notifies the leaders that something waits on the desk."""
    game = context.game
    deliver(news_for(context, game.leaders.all(), topic, reverse("desk:desk", args=[game.pk])))


def leaders_reason(reason: str) -> str:
    return _("Reason: {reason}").format(reason=" ".join(reason.split()))


def taken_back(sentence: str) -> str:
    return "↩️ " + _("Taken back: {sentence}").format(sentence=sentence)


def is_knowledge(context: GameContext, event: Event, seat: int | None) -> bool:
    """Whether this told a seat something that belongs on its role card."""
    if isinstance(event, Reason):
        return event.by == seat and event.code in context.rulebook.reasons_to_you
    return isinstance(event, Learned | Promoted | Told) and event.seat == seat


def own_side(context: GameContext, seen: View) -> str | None:
    """The side with which a seat wins, as far as it knows: its role's, unless a team that it is in has changed that."""
    if seen.seat is not None and any(seen.seat in seats for seats in seen.teams.values()):
        return context.rules.side_of(seen, seen.seat)
    return context.rules.side_of_role(seen.setup, seen.role or "")


def what_is_known(context: GameContext, seen: View) -> list[str]:
    """What a seat was told in private. What was taken back, and not told again, says so."""
    stands: dict[str, bool] = {}
    for entry in seen.entries:
        if is_knowledge(context, entry.event, seen.seat):
            sentence = context.words.sentence(entry.event, you=seen.seat)
            if isinstance(entry.event, Told):
                began = next(
                    each.phase
                    for each in seen.events(PhaseBegan)
                    if each.phase.number >= min(entry.phase, seen.phase.number)
                )
                sentence = " ".join([f"{context.words.phase(began)} · {sentence}", *texts_with(context, entry)])
            stands[sentence] = stands.get(sentence) or not entry.retracted
    return [sentence if holds else taken_back(sentence) for sentence, holds in stands.items()]


def _role_message(context: GameContext, seen: View, *, again: bool) -> str:
    words, role = context.words, seen.role or ""
    side = own_side(context, seen)
    secret = [
        f"{words.glyph(role)} [b]{capfirst(words.role(role, seen.dealt_role))}[/b] · {words.side(side)}",
        words.role_description(role),
        *what_is_known(context, seen),
    ]
    lines = [
        _("The roles were dealt again, and this one replaces your first.") if again else _("Welcome to the game."),
        "[spoiler=" + _("Your role") + "]" + "\n".join(secret) + "[/spoiler]",
        _("Only you and the leader can read this thread. Send your secret votes and night actions here."),
    ]
    return "\n".join(lines)


def _line(context: GameContext, seen: View, entry: Entry) -> str:
    event = entry.event
    if not isinstance(event, Asked):
        return context.words.sentence(event, you=seen.seat)
    # A phase's usual questions stand on the page; one that a result raises must be brought to its player.
    ask = next((ask for ask in seen.asks if ask.id == event.ask.id), None)
    if ask is None or not (ask.posthumous or seen.step.pace in (Pace.GAP, Pace.SHOT)):
        return ""
    line = f"[b]{context.words.ask(ask).question}[/b] " + ", ".join(context.names[seat] for seat in ask.targets)
    if deadline := context.game.deadline:
        line += "\n" + _("Answer here before {time}.").format(time=clock.format_time(context, deadline))
    return line


def _is_news(record: Record) -> bool:
    event = record.event
    return not isinstance(event, Asked) or event.ask.team is not None or event.ask.posthumous


def _seats(audience: object) -> tuple[int, ...]:
    return audience if isinstance(audience, tuple) else ()
