from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from forum.access import Reader, readable_counts
from forum.arrival import arrived_at
from forum.pages.paging import number_in

LONGEST_QUEUE = timedelta(seconds=1)


def is_no_news(request: HttpRequest, user: Reader, thread_id: str) -> bool:
    """Says whether a poll needs no answer. With `anyway` it asks for the banner and the panel, new posts or not."""
    if "anyway" in request.GET:
        return False
    if (counts := readable_counts(user, thread_id)) is None:
        return False
    posts, changes = counts
    return posts <= number_in(request.GET.get("after")) and changes <= number_in(request.GET.get("changes"), changes)


def should_skip_poll(request: HttpRequest) -> bool:
    """Says whether a poll has queued so long that pages and votes should go first. The next poll catches up."""
    return "anyway" not in request.GET and timezone.now() - arrived_at(request) > LONGEST_QUEUE
