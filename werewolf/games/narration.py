"""What the game thread is told: the story, and beside it the facts, from public records alone."""

from collections.abc import Iterable

from django.utils import translation
from django.utils.translation import gettext as _

from forum import actions as forum
from forum import markup
from forum.actions.wording import read_unchecked
from forum.models import Picture, Post
from forum.notifications import Kind, News
from game_core import PUBLIC, Entry, Pace, view_as_seen
from game_core.events import GameEnded, PhaseBegan, StepOpened
from werewolf.games import clock, stories, telling
from werewolf.games.announcing import describe_deck
from werewolf.games.village import Village


def open_game(village: Village) -> None:
    game = village.game
    with translation.override(game.language):
        facts = [
            _("Players: {names}").format(names=", ".join(village.names)),
            _("Roles: {roles}").format(roles=describe_deck(village, game.deck)),
            _what_comes(village),
            _("Fingerprint of the deal: {hash}").format(hash=game.commitment),
        ]
        _open_section(village)
        post = _tell(village, stories.opening_story(village), facts)
    _call_players(village, post)


def narrate(village: Village, since: int, *, reason: str = "") -> None:
    """Posts the public records from `since` on, if there are any."""
    entries = _public_entries(village, since)
    if not entries:
        return
    events = [entry.event for entry in entries]
    with translation.override(village.game.language):
        words = village.words
        facts = [line for event in events if not isinstance(event, PhaseBegan) and (line := words.sentence(event))]
        if reason:
            facts.append(telling.leaders_reason(reason))
        if any(isinstance(event, GameEnded) for event in events):
            facts += _reveal(village)
        elif any(isinstance(event, StepOpened) for event in events):
            facts.append(_what_comes(village))
        if any(isinstance(event, PhaseBegan) for event in events):
            _open_section(village)
        if story := stories.story_of(village, entries):
            post = _tell(village, story, facts)
        elif entries[0].correction:
            post = _notice(village, _("The leader has stepped in."), facts)
        else:
            post = _notice(village, " ".join(facts), quiet=True)
    village.point_at(post, since)
    if story or entries[0].correction:
        _call_players(village, post)


def proclaim(village: Village, text: str, *, reason: str = "") -> None:
    """A notice about the clock or the people, which is in no log. Give `text` in the game's language."""
    with translation.override(village.game.language):
        facts = [telling.leaders_reason(reason)] if reason else []
    _call_players(village, _notice(village, text, facts))


def _public_entries(village: Village, since: int) -> list[Entry]:
    # Once the game has ended a view holds everything, and the thread is still told the public part only.
    public = view_as_seen(village.log, PUBLIC) if village.game.is_over else village.view()
    return [entry for entry in public.entries if entry.position >= since]


def _what_comes(village: Village) -> str:
    game, public = village.game, village.view()
    phase = village.words.phase(public.phase)
    if game.deadline is None or game.clock == game.Clock.PAUSED:
        return _("The votes are in.") if public.step.pace is Pace.GAP else f"{phase}."
    time = clock.spell(village, game.deadline)
    if public.step.pace is Pace.GAP:
        return _("{phase}: the deadline has passed. The result follows on {time}.").format(phase=phase, time=time)
    if public.step.pace is Pace.SHOT:
        return _("The thread is closed until the shot is decided, by {time} at the latest.").format(time=time)
    return _("{phase} lasts until {time}.").format(phase=phase, time=time)


def _reveal(village: Village) -> list[str]:
    final, words = village.view(), village.words
    lines = []
    for player in village.seated:
        name, user = player.persona.name, village.accounts.get(player.seat)
        if village.game.is_anonymous and user:
            name += f" ({user.username})"
        lines.append(f"{name}: {words.role(final.roles[player.seat], dealt=final.dealt[player.seat])}")
    return [
        _("The roles: {roles}").format(roles="; ".join(lines)),
        _("Seed of the deal: {seed}").format(seed=final.seed),
    ]


def _open_section(village: Village) -> None:
    phase = village.view().phase
    forum.open_section(village.square, village.words.phase(phase), night=not phase.is_day)


def _tell(village: Village, story: stories.Tale, facts: Iterable[str]) -> Post:
    """A story's pictures were their owner's alone while it waited; now they are as readable as the thread."""
    if pictures := markup.pictures(read_unchecked(story.text)[1]):
        waiting = Picture.objects.filter(pk__in=pictures[:100], thread=None, on_profile=False)
        waiting.filter(owner__led_games=village.game).update(thread=village.square)
    return forum.publish(village.square, story.author, story.text, style=Post.Style.STORY, facts=facts)


def _notice(village: Village, text: str, facts: Iterable[str] = (), *, quiet: bool = False) -> Post:
    return forum.publish(village.square, village.game.narrator, text, style=Post.Style.NOTICE, facts=facts, quiet=quiet)


def _call_players(village: Village, post: Post) -> None:
    game, url = village.game, post.get_absolute_url()
    telling.announce(
        village, [News(user, Kind.RESULT, url, game.title, game.thread) for user in village.accounts.values()]
    )
