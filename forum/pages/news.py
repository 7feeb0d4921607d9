from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from forum.access import Reader, readable_post_count
from forum.arrival import arrived_at
from forum.pages.paging import number_in

LONGEST_QUEUE = timedelta(seconds=1)


def is_no_news(request: HttpRequest, user: Reader, thread_id: str) -> bool:
    """Whether a poll needs no answer. With `anyway` it asks for the banner and the panel, new posts or not."""
    if "anyway" in request.GET:
        return False
    count = readable_post_count(user, thread_id)
    return count is not None and count <= number_in(request.GET.get("after"))


def must_give_way(request: HttpRequest) -> bool:
    """On a swamped site, people who open a page or vote go first. The next poll brings what this one would have."""
    return "anyway" not in request.GET and timezone.now() - arrived_at(request) > LONGEST_QUEUE
