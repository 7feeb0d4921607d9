"""Lists threads, with what each reader has not read yet."""

from django.db.models import Case, Count, Expression, F, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from forum.access import Reader
from forum.models import Post, Reading, Thread

MOST_LOOKED_BACK = 200  # Posts before a member's latest, so that the count does not grow with the thread.


def listed_for(user: Reader, threads: QuerySet[Thread]) -> QuerySet[Thread]:
    """Returns the threads, each with its last author and with `unread`, a number of posts."""
    threads = threads.select_related("last_author").defer("sections")
    if not user.is_authenticated:
        return threads.annotate(unread=Value(0))
    return threads.annotate(unread=unread_count(user))


def unread_count(user: Reader, thread: str = "") -> Expression:
    """Returns how many posts a member has not read, in a thread or in the one that a row reaches by this path."""
    path = thread and f"{thread}__"
    reading = Reading.objects.filter(account=user.pk, thread=OuterRef(f"{path}pk"))
    return F(f"{path}post_count") - Coalesce(Subquery(reading.values(known=known_posts())), 0)


def known_posts(reading: str = "") -> Expression:
    """Returns how many posts a member has read, or has written while catching up, by this path to a `Reading`."""
    path = reading and f"{reading}__"
    own = Post.objects.filter(
        thread=OuterRef(f"{path}thread"),
        number__gt=OuterRef(f"{path}read_up_to"),
        number__range=(OuterRef(f"{path}last_number") - MOST_LOOKED_BACK, OuterRef(f"{path}last_number")),
        author__account=OuterRef(f"{path}account"),
    )
    count = Subquery(own.order_by().values("thread").annotate(count=Count("pk")).values("count"))
    wrote_ahead = When(**{f"{path}last_number__gt": F(f"{path}read_up_to")}, then=Coalesce(count, 0))
    return F(f"{path}read_up_to") + Case(wrote_ahead, default=0)
