from django import template
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from forum.models import Board, Thread
from forum.pages.fragments import filled
from forum.pages.parts import address
from werewolf.games.models import Game

register = template.Library()


@register.simple_tag(takes_context=True)
def link_preview(context: template.Context) -> str:
    """Open Graph tags and the page's feed. Only a visitor's page has them, so they can hold nothing but the public."""
    user, site_name = context.get("user"), str(context.get("site_name", ""))
    if user is None or user.is_authenticated:
        return ""
    title, description = context.get("preview_title", site_name), _("Werewolf and Mafia by forum")
    site, path, feed = settings.SITE_URL.rstrip("/"), "", reverse("sharing:games_feed")
    thread, board, game = (context.get(name) for name in ("thread", "board", "game"))
    if isinstance(thread, Thread) and thread.board:
        title, description, path = thread.title, thread.board.name, thread.get_absolute_url()
        description = getattr(context.get("page"), "description", "") or description
        feed = address("sharing:thread_feed", thread.pk)
    elif isinstance(board, Board):
        title, description, path = board.name, board.description or description, board.get_absolute_url()
        feed = address("sharing:board_feed", board.pk)
    elif isinstance(game, Game):
        title = game.title
    values = {"title": str(title), "description": description, "site_name": site_name, "feed": feed}
    logo_id = context.get("site_logo")
    picture = site + (f"{reverse('push:icon')}?{logo_id}" if logo_id else static("push/icon-512.png"))
    return filled("sharing/link_preview.html", values | {"url": path and site + path, "picture": picture})
