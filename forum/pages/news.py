from django.http import HttpRequest

from forum.access import Reader, readable_post_count
from forum.pages.paging import number_in


def is_no_news(request: HttpRequest, user: Reader, thread_id: str) -> bool:
    """Whether a poll needs no answer. With `anyway` it asks for the banner and the panel, new posts or not."""
    if "anyway" in request.GET:
        return False
    count = readable_post_count(user, thread_id)
    return count is not None and count <= number_in(request.GET.get("after"))
