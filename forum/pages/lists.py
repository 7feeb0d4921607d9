"""Lists threads, with what each reader has not read yet."""

from django.db.models import F, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from forum.access import Reader
from forum.models import Reading, Thread


def listed_for(user: Reader, threads: QuerySet[Thread]) -> QuerySet[Thread]:
    """Returns the threads, each with its last author and with `unread`, a number of posts."""
    threads = threads.select_related("last_author").defer("sections")
    if not user.is_authenticated:
        return threads.annotate(unread=Value(0))
    read = Reading.objects.filter(account=user, thread=OuterRef("pk")).values("read_up_to")
    return threads.annotate(unread=F("post_count") - Coalesce(Subquery(read), 0))
