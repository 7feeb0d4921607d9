"""The picture that stands for the site on a home screen and in a link's preview: its logo, or else the wolf."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from forum.actions.profile import LOGO_SIDE
from forum.models import Picture

BACKGROUND = "#14162b"


def app_icons(request: HttpRequest) -> list[dict[str, str]]:
    """The manifest's icons. A logo has no margin to spare, so it is not offered for masking."""
    if logo_id := _logo_id(request):
        address = f"{reverse('push:icon')}?{logo_id}"  # It changes with the logo, since phones keep what they fetched.
        return [{"src": address, "sizes": f"{LOGO_SIDE}x{LOGO_SIDE}", "type": "image/png"}]
    return [
        {"src": static(f"push/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]


@require_safe
@cache_control(max_age=60)
def icon(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_as_png(_logo_id(request)), content_type="image/png")


def _logo_id(request: HttpRequest) -> str:
    """It reaches this layer as it reaches a page: through a context processor."""
    return render_to_string("push/logo.txt", request=request)


@lru_cache(maxsize=1)
def _as_png(logo_id: str) -> bytes:
    if (stored := Picture.objects.filter(pk=logo_id).first()) is None:
        return Path(str(finders.find("push/icon-512.png"))).read_bytes()
    from PIL import Image  # Only a site with a logo pays for its memory. The file is the site's own drawing.

    logo = Image.open(BytesIO(stored.webp)).convert("RGBA").resize((LOGO_SIDE, LOGO_SIDE))
    png = BytesIO()
    Image.alpha_composite(Image.new("RGBA", logo.size, BACKGROUND), logo).convert("RGB").save(png, "PNG")
    return png.getvalue()
