"""Lists threads, with what each reader has not read yet."""

from django.db.models import Expression, F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from forum.access import Reader
from forum.models import Reading, Thread


def listed_for(user: Reader, threads: QuerySet[Thread]) -> QuerySet[Thread]:
    """Returns the threads, each with its last author and with `unread`, a number of posts."""
    threads = threads.select_related("last_author").defer("sections")
    if not user.is_authenticated:
        return threads.annotate(unread=Value(0))
    return threads.annotate(unread=unread_count(user))


def unread_count(user: Reader, thread: str = "") -> Expression:
    """Returns how many posts a member has not read, in a thread or in the one that a row reaches by this path."""
    path = thread and f"{thread}__"
    read = Reading.objects.filter(account=user.pk, thread=OuterRef(f"{path}pk")).values("read_up_to")
    return F(f"{path}post_count") - Coalesce(Subquery(read), 0)
