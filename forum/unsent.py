"""Keeps what someone typed while logged out in their own browser, so that a guest stores nothing on the site."""

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

COOKIE = "unsent"
MAX_COOKIE_BYTES = 2400  # By default nginx refuses an answer with more than 4 kB of headers in all.
MAX_SECONDS = 24 * 3600


def keep(response: HttpResponse, path: str, text: str) -> bool:
    """Keeps the text for the page at `path`, and says whether it fitted."""
    packed = signing.dumps(text, salt=path, compress=True)
    if fits := len(packed) <= MAX_COOKIE_BYTES:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, packed, MAX_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")
    return fits


def kept(request: HttpRequest) -> str:
    try:
        return str(signing.loads(request.COOKIES.get(COOKIE, ""), salt=request.path, max_age=MAX_SECONDS))
    except signing.BadSignature:
        return ""


def forget(request: HttpRequest, response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, path=request.path, samesite="Lax")
