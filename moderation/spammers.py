"""Hides all that a spammer wrote, and brings it back."""

from forum.actions.editing import set_hidden
from forum.models import Notification, Persona, Thread
from forum.pages.parts import address
from moderation.models import Sanction
from moderation.secrets import secrets
from moderation.threads import put_back, take_off_board


def hide_all(sanction: Sanction) -> None:
    """Hides his profile, posts, messages, topics and undealt games. Aliases, rooms and running games stay."""
    persona = Persona.objects.get(account=sanction.subject_id, kind=Persona.Kind.OWN)
    Persona.objects.filter(pk=persona.pk).update(hidden=True)
    signups = secrets().signups_of(persona.account) if persona.account else ()
    written = persona.posts.exclude(thread__kind=Thread.Kind.ROOM)
    threads = Thread.objects.filter(pk__in=written.values("thread")).exclude(owner="")
    running = [thread for thread in threads if secrets().game_of(thread)]
    written = written.exclude(thread__in=running).select_related("thread__board", "author").order_by("created_at")
    posts = list(written.filter(hidden=False))
    set_hidden(posts, hidden=True)
    sanction.posts.set(posts)
    for post in posts:
        Notification.objects.filter(thread=post.thread_id, url=address("forum:post", post.pk)).delete()
    for first in written.filter(number=1, thread__kind=Thread.Kind.TOPIC, thread__owner=""):
        take_off_board(first.thread, sanction)
    for thread in signups:
        take_off_board(thread, sanction)
    started = written.filter(number=1, thread__kind=Thread.Kind.CONVERSATION)
    Notification.objects.filter(thread__in=started.values("thread")).delete()  # They hold its title.


def show_all(sanction: Sanction) -> None:
    """Undoes `hide_all`, but for what another measure still hides."""
    in_force = Sanction.objects.in_force()
    if other := in_force.filter(kind=Sanction.Kind.SPAMMER, subject__isnull=False, subject=sanction.subject_id).first():
        other.posts.add(*sanction.posts.all())
        sanction.threads.update(sanction=other)
        return
    Persona.objects.filter(account__sanctions=sanction).update(hidden=False)
    reported = in_force.filter(kind=Sanction.Kind.HIDDEN_POST, report__isnull=False).values("report__post")
    set_hidden(list(sanction.posts.exclude(pk__in=reported).select_related("thread", "author")), hidden=False)
    for hidden in sanction.threads.select_related("board"):
        if hidden.board:
            put_back(hidden, hidden.board)
