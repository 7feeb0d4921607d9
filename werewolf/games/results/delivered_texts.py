"""Finds the texts that come with a private result: a messenger's, or the leader's. The log holds no text."""

from django.utils.translation import gettext as _

from forum import markup
from forum.actions.post_text import read_unchecked
from forum.models import Post
from game_core import LEADER, Answered, Entry, Event
from game_core.rulesets.composed.events import Acted, Told
from werewolf.games.answers.abilities import carries_text, text_in
from werewolf.games.context import GameContext

NIGHT_RESULT = "night_result"  # The kind of ruling that holds a leader's text. Its `about` is the result's key.


def texts_with(context: GameContext, entry: Entry) -> list[str]:
    """Returns the texts of a result as plain text. Pass only an entry from the view of whoever is to read them."""
    return [*map(as_plain_text, leaders_texts(context, entry.event)), *players_texts(context, entry)]


def as_plain_text(source: str) -> str:
    return markup.plain_text(read_unchecked(source)[1])


def leaders_texts(context: GameContext, told: Event) -> list[str]:
    """Returns what the leader wrote with a result, as markup."""
    if not (isinstance(told, Told) and told.word and told.word.isdecimal()):
        return []
    return [_quoted(each.text) for each in context.game.rulings.filter(kind=NIGHT_RESULT, about=int(told.word))]


def players_texts(context: GameContext, entry: Entry) -> list[str]:
    """Returns what a messenger wrote. It is never markup, with which it could pass for the site's own words."""
    told = entry.event
    if not (isinstance(told, Told) and carries_text(context, told.ask)):
        return []
    return list(map(_quoted, _messengers_text(context, entry, told)))


def _quoted(text: str) -> str:
    return _("“{text}”").format(text=text)


def _messengers_text(context: GameContext, entry: Entry, told: Told) -> list[str]:
    """Each messenger who came makes one result. The texts are dealt over them in an order that names no sender."""
    night = [each for each in context.view(LEADER).entries if each.phase == entry.phase]
    dawn = [each for each in night if each.retracted == entry.retracted]
    texts = sorted(
        _last_text(context, night, acted)
        for acted in (each.event for each in dawn)
        if isinstance(acted, Acted) and acted.ask == told.ask and acted.targets == (told.seat,) and not acted.failure
    )
    place = sum(each.event == told and each.position < entry.position for each in dawn)
    return [text for text in texts[place : place + 1] if text]


def _last_text(context: GameContext, night: list[Entry], acted: Acted) -> str:
    posts = [
        context.history.post_ids[each.position]
        for each in night
        if isinstance(each.event, Answered) and each.event.key == (acted.ask, acted.seat)
        if each.event.targets == acted.sent
    ]
    sent = Post.objects.filter(pk__in=posts, thread=context.seated[acted.seat].thread_id).order_by("number").last()
    return text_in(sent.source) if sent else ""
