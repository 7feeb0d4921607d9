from __future__ import annotations

from typing import TYPE_CHECKING

from django.http import HttpRequest

if TYPE_CHECKING:
    from forum.users import User


class SignedIn(HttpRequest):
    """The type of a request behind `login_required`. A POST-only view names no `next`: a GET of it would fail."""

    user: User
