"""Words a game's notifications: which game, which phase, and what kind of thing.

The phase is the public one and the kinds are the same for every role, since others may see the screen.
"""

from collections.abc import Iterable

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from forum.models import Thread
from forum.notifications import Kind, News
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.rulebook.terms import Text

Topic = tuple[Kind, Text]

ROLE: Topic = Kind.ROLE, gettext_lazy("Your role")
STORY: Topic = Kind.RESULT, gettext_lazy("A new story")
ANNOUNCEMENT: Topic = Kind.RESULT, gettext_lazy("An announcement")
PRIVATE: Topic = Kind.RESULT, gettext_lazy("A message for you")
DEADLINE: Topic = Kind.REMINDER, gettext_lazy("A deadline is near")
PROD: Topic = Kind.PROD, gettext_lazy("You have not posted for a while")
DESK: Topic = Kind.REMINDER, gettext_lazy("Something needs the leader")
IDLER: Topic = Kind.REMINDER, gettext_lazy("A prod is unanswered, which needs the leader")
IDLER_REMOVED: Topic = Kind.REMINDER, gettext_lazy("A player was removed for not posting")


def news_for(
    context: GameContext, users: Iterable[User], topic: Topic, url: str, thread: Thread | None = None
) -> list[News]:
    kind, what = topic
    subjects: dict[str, str] = {}
    news = []
    for user in users:
        if user.language not in subjects:
            with translation.override(user.language):
                subjects[user.language] = " · ".join(filter(None, [context.game.title, _phase(context), str(what)]))
        subject = subjects[user.language]
        news.append(News(user, kind, url, subject, thread, mail_subject=subject))
    return news


def _phase(context: GameContext) -> str:
    if context.game.started_at is None:
        return ""
    public = context.view()
    return _("Game over") if public.ended else context.words.phase(public.phase)
