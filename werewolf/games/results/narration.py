"""What the game thread is told: the story, and beside it the facts, from public records alone."""

from collections.abc import Iterable

from django.utils import translation
from django.utils.translation import gettext as _

from forum import actions as forum
from forum import markup
from forum.actions.post_text import read_unchecked
from forum.models import Picture, Post
from game_core import PUBLIC, Entry, Event, Pace, Verdict, View, view_as_seen
from game_core.events import GameEnded, PhaseBegan, Retracted, StepOpened
from game_core.rulesets.composed.events import BallotsCounted
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.results import final_count, news, private_results, stories
from werewolf.games.signup.announcing import describe_setup
from werewolf.rulebook.terms import Text


def open_game(context: GameContext) -> None:
    game = context.game
    with translation.override(game.language):
        facts = [
            _("Players: {names}").format(names=", ".join(context.names)),
            _("Roles: {roles}").format(roles=describe_setup(context)),
            *_barred_first_victim(context),
            *(line for entry in context.view().entries if not entry.phase for line in _facts_of(context, entry.event)),
            _what_comes(context),
            _("Fingerprint of the deal, to check later that it was fair: {hash}").format(hash=game.commitment),
        ]
        _open_section(context)
        post = _post_story(context, stories.opening_story(context), facts)
    _call_players(context, post)


def narrate(context: GameContext, since: int, *, reason: str = "", by_house_rule: bool = False) -> bool:
    """Posts the public records from `since` on, if there are any. Returns whether every player was notified."""
    entries = _public_entries(context, since)
    if not entries:
        return False
    events = [entry.event for entry in entries]
    with translation.override(context.game.language):
        end = next((place for place, event in enumerate(events) if isinstance(event, GameEnded)), len(events))
        facts, ending = (
            [line for event in part for line in _facts_of(context, event)] for part in (events[:end], events[end:])
        )
        if reason:  # Under what was done, and so above a victory that follows from it.
            (facts or ending).append(private_results.leaders_reason(reason))
        facts += ending
        if end < len(events):
            facts += _reveal(context)
        elif any(isinstance(event, StepOpened) for event in events):
            facts.append(_what_comes(context))
        for event in events:
            if isinstance(event, BallotsCounted):
                final_count.post_count(context, event)
        if any(isinstance(event, PhaseBegan) for event in events):
            _open_section(context)
        elif any(isinstance(event, Retracted) for event in events):
            _open_section(context, again=True)
        if story := stories.story_of(context, entries):
            post = _post_story(context, story, facts)
        elif entries[0].correction:
            heading = _("A house rule has been applied.") if by_house_rule else _("The leader has stepped in.")
            post = _notice(context, heading, facts)
        else:
            post = _notice(context, " ".join(facts), quiet=True)
    context.point_at(post, since)
    if is_news := bool(story or entries[0].correction):
        _call_players(context, post)
    return is_news


def list_public_records(context: GameContext, since: int, heading: Text) -> None:
    """Posts the public records from `since` on under a heading, without a story."""
    with translation.override(context.game.language):
        if facts := [line for entry in _public_entries(context, since) for line in _facts_of(context, entry.event)]:
            context.point_at(_notice(context, str(heading), facts, quiet=True), since)


def post_announcement(context: GameContext, text: str, *, reason: str = "") -> None:
    """Posts a notice about the clock or the people, which is in no log. Give `text` in the game's language."""
    with translation.override(context.game.language):
        facts = [private_results.leaders_reason(reason)] if reason else []
    _call_players(context, _notice(context, text, facts))


def _public_entries(context: GameContext, since: int) -> list[Entry]:
    # Once the game has ended a view holds everything, and the thread is still told the public part only.
    public = view_as_seen(context.log, PUBLIC) if context.game.is_over else context.view()
    return [entry for entry in public.entries if entry.position >= since]


def _facts_of(context: GameContext, event: Event) -> list[str]:
    if isinstance(event, GameEnded) and (verdict := context.view().latest(Verdict)):
        return [str(context.rulebook.reasons[verdict.row]), *_winners_by_side(context)]
    sentence = "" if isinstance(event, PhaseBegan | BallotsCounted) else context.words.sentence(event)
    return [sentence] if sentence else []


def _winners_by_side(context: GameContext) -> list[str]:
    words = context.words
    return [
        words.victory(side) + " " + _("The winners: {names}.").format(names=words.names(seats))
        for side, seats in winning_sides(context.view()).items()
    ] or [words.victory(None)]


def winning_sides(final: View) -> dict[str, list[int]]:
    """Each side's winners, in a ruleset that gives every seat a verdict, where several sides can win together."""
    sides: dict[str, list[int]] = {}
    for verdict in final.events(Verdict):
        if verdict.won:
            sides.setdefault(verdict.side, []).append(verdict.seat)
    return dict(sorted(sides.items(), key=lambda item: item[0] != final.winning_side))


def _barred_first_victim(context: GameContext) -> list[str]:
    option = context.rulebook.first_victim_option
    seat = context.view().setup.options.get(option) if option else None
    if not isinstance(seat, int):
        return []
    text = _("{name} was the first victim of the previous game, and cannot be the first victim of this one.")
    return [text.format(name=context.names[seat])]


def _what_comes(context: GameContext) -> str:
    game, public = context.game, context.view()
    phase = context.words.phase(public.phase)
    if game.deadline is None or game.clock == game.Clock.PAUSED:
        return _("The votes are in.") if public.step.pace is Pace.GAP else _("{phase} has begun.").format(phase=phase)
    time = clock.format_time(context, game.deadline)
    if wait := context.rulebook.waits.get(public.step.id):
        return wait.format(time=time)
    if public.step.pace is Pace.GAP:
        return _("{phase}: the deadline has passed. The result follows on {time}.").format(phase=phase, time=time)
    if public.step.pace is Pace.SHOT:
        return _("The thread is closed until the shot is decided, by {time} at the latest.").format(time=time)
    return _("{phase} lasts until {time}.").format(phase=phase, time=time)


def _reveal(context: GameContext) -> list[str]:
    final, words = context.view(), context.words
    lines = []
    for player in context.seated:
        name, user = player.persona.name, context.accounts.get(player.seat)
        if context.game.is_anonymous and user:
            name += f" ({user.username})"
        lines.append(f"{name}: {words.role(final.roles[player.seat], dealt=final.dealt[player.seat])}")
    return [
        _("The roles: {roles}").format(roles="; ".join(lines)),
        _("Seed of the deal, to check that it was fair: {seed}").format(seed=final.seed),
    ]


def _open_section(context: GameContext, *, again: bool = False) -> None:
    phase = context.view().phase
    title = context.words.phase(phase)
    if again:
        title = _("{phase}, reopened").format(phase=title)
    forum.open_section(context.game_thread, title, night=not phase.is_day)


def _post_story(context: GameContext, story: stories.ChosenStory, facts: Iterable[str]) -> Post:
    """Posts a story, and makes its pictures, private until now, as readable as the thread."""
    if pictures := markup.pictures(read_unchecked(story.text)[1]):
        waiting = Picture.objects.filter(pk__in=pictures[:100], thread=None, on_profile=False)
        waiting.filter(owner__led_games=context.game).update(thread=context.game_thread)
    return forum.publish(context.game_thread, story.author, story.text, style=Post.Style.STORY, facts=facts)


def _notice(context: GameContext, text: str, facts: Iterable[str] = (), *, quiet: bool = False) -> Post:
    return forum.publish(
        context.game_thread, context.game.narrator, text, style=Post.Style.NOTICE, facts=facts, quiet=quiet
    )


def _call_players(context: GameContext, post: Post) -> None:
    topic = news.STORY if post.style == Post.Style.STORY else news.ANNOUNCEMENT
    players, url = context.accounts.values(), post.get_absolute_url()
    private_results.announce(context, news.news_for(context, players, topic, url, context.game.thread))
