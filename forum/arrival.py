from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone


def arrived_at(request: HttpRequest) -> datetime:
    """Returns when the whole request had reached the server, which is what a deadline is judged by."""
    return getattr(request, "arrived_at", None) or timezone.now()
