from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from forum.access import Reader, may_arrange
from forum.actions.posting import why_closed
from forum.actions.reading import mark_read, settle_notifications
from forum.ids import random_id
from forum.models import Post, Reaction, Thread
from forum.pages.fragments import fragment
from forum.pages.paging import PAGE_SIZE, page_of, pager
from forum.pages.parts import address
from forum.pages.posts import PostRenderer
from forum.pages.shown_posts import posts_between
from forum.pages.visit import Visit
from forum.policy import ThreadPage, policies

ROUTES = ("thread", "reply", "thread_by", "quote", "draft")


def addresses_of(thread: Thread) -> dict[str, str]:
    return {route: address(f"forum:{route}", thread.pk) for route in ROUTES}


def poll_address(thread: Thread, after: int, first: int, last: int | None) -> str:
    """Returns what a page asks for news, if it shows the posts from `first` to `last`, or to the end."""
    shown = "end=1" if last is None else f"last={last}"
    return f"{address('forum:news', thread.pk)}?after={after}&{shown}&first={first}&changes={thread.changes}"


def extended_page(request: HttpRequest, thread: Thread, posts: Sequence[Post]) -> ThreadPage:
    page = ThreadPage()
    for policy in policies():
        page = page.merged_with(policy.extend_page(request, thread, posts))
    return page


def read_posts(request: HttpRequest, visit: Visit, first: int, last: int, *, skips: bool = False) -> list[Post]:
    """Loads a range of posts, and marks it read if no unread post lies before it and the reader `skips` none of it."""
    thread, user = visit.thread, request.user
    last = min(last, thread.post_count)
    posts = posts_between(user, thread, first, last)
    if user.is_authenticated:
        if first <= visit.read_up_to + 1 <= last and not skips:
            mark_read(user, thread, last, is_notified=visit.is_notified)
            read = sum(post.number > visit.read_up_to and post.author.account_id != user.pk for post in posts)
            visit.unread = max(0, visit.unread - read) if last < thread.post_count else 0
        elif visit.is_notified and last == thread.post_count:
            settle_notifications(user, thread)
    return posts


def show_page(request: HttpRequest, visit: Visit, number: int | None, **context: Any) -> HttpResponse:
    """Renders a page of a thread. Without a number it shows the latest posts, a full page of them."""
    thread = visit.thread
    pages = page_of(thread.post_count)
    number = number and min(number, pages)
    first = (number - 1) * PAGE_SIZE + 1 if number else max(1, thread.post_count - PAGE_SIZE + 1)
    skips = "skip" in request.GET or bool(context.get("writing") and visit.skips_to(thread.post_count))
    was_unread = visit.unread
    posts = read_posts(request, visit, first, first + PAGE_SIZE - 1, skips=skips)
    context["pager"] = pager(address("forum:thread", thread.pk) + "?", number or pages, pages)
    context["at_end"] = number in (None, pages)
    # Not for someone who is catching up page by page, nor for a newcomer on the first page.
    if visit.unread and visit.unread == was_unread:
        context["unread"] = fragment("forum/thread/unread.html", thread_id=thread.pk, count=visit.unread)
    if visit.unread and not context["at_end"]:
        # Without JavaScript, the best guess at where the reader is.
        here = next((post for post in posts if post.number > visit.read_up_to), posts[0])
        context["place"] = f"{here.number}:{here.pk}"
    return show_posts(request, visit, posts, **context)


def show_posts(request: HttpRequest, visit: Visit, posts: Sequence[Post], **context: Any) -> HttpResponse:
    thread, user = visit.thread, request.user
    page = extended_page(request, thread, posts)
    first_unread = visit.read_up_to + 1 if visit.read_up_to and thread.kind == Thread.Kind.TOPIC else 0
    first, last = (posts[0].number, posts[-1].number) if posts else (0, 0)
    defaults = {
        "poll": poll_address(thread, thread.post_count, first, None if context.get("at_end") else last),
        "thread": thread,
        "visit": visit,
        "page": page,
        "posts_html": PostRenderer(user, thread, page).render(posts, first_unread=first_unread),
        "bar": _bar(user, visit, page),
        "uncounted_owner": page.uncounted_owner,
        "urls": addresses_of(thread),
        "no_reply_reason": why_closed(thread, user) or (page.closed if page.closed_for_good else ""),
        "emoji": Reaction.EMOJI,
        "text": visit.draft,
        "token": random_id(),
    }
    response = render(request, "forum/thread/page.html", defaults | context)
    # Going back must not bring up yesterday's phase, nor a private room after logging out.
    patch_cache_control(response, private=True, no_store=True)
    return response


def _way_back(thread: Thread) -> tuple[str, str]:
    if thread.board:
        return thread.board.name, address("forum:board", thread.board.pk)
    return _("Inbox"), reverse("forum:inbox")


def _bar(user: Reader, visit: Visit, page: ThreadPage) -> SafeString:
    thread = visit.thread
    return fragment(
        "forum/thread/bar.html",
        thread_id=thread.pk,
        kind=thread.kind,
        way_back=page.way_back or _way_back(thread),
        jumps=tuple(
            (number, page_of(section["first"]), section["title"])
            for number, section in enumerate(thread.sections, 1)
            if section["first"] <= thread.post_count
        ),
        is_member=user.is_authenticated,
        following=visit.following,
        may_arrange=may_arrange(user),
    )
