"""Shows a thread, and answers its polls."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from forum import access
from forum.actions import reading
from forum.models import Post
from forum.pages.news import is_no_news, should_skip_poll
from forum.pages.paging import PAGE_SIZE, number_in, page_of
from forum.pages.posts import PostRenderer
from forum.pages.shown_posts import posts_changed
from forum.pages.thread import addresses_of, extended_page, poll_address, read_posts, show_page
from forum.pages.visit import visit_thread
from forum.views.signed_in import SignedIn


@require_safe
def thread(request: HttpRequest, thread_id: str) -> HttpResponse:
    visit = visit_thread(request.user, thread_id)
    if "unread" in request.GET:
        number = min(visit.read_up_to + 1, visit.thread.post_count)
        first = visit.thread.posts.filter(number=number).first()
        return redirect(address_in_thread(first) if first else visit.thread)
    asked = request.GET.get("page")
    latest = asked == "last" or (asked is None and visit.thread.board_id is None)
    return show_page(request, visit, None if latest else max(1, number_in(asked)))


@require_safe
@never_cache
def news(request: HttpRequest, thread_id: str) -> HttpResponse:
    """Answers an open page's poll. With nothing new it is one look at one row."""
    after = number_in(request.GET.get("after"))
    if should_skip_poll(request) or is_no_news(request, request.user, thread_id):
        return HttpResponse(status=204)
    visit = visit_thread(request.user, thread_id)
    at_end = "end" in request.GET
    posts = read_posts(request, visit, after + 1, after + 4 * PAGE_SIZE) if at_end else []
    thread, first = visit.thread, number_in(request.GET.get("first"))
    since = number_in(request.GET.get("changes"), thread.changes)
    last = after if at_end else number_in(request.GET.get("last"))
    changed = posts_changed(request.user, thread, since, first, last)
    page = extended_page(request, thread, [*changed, *posts])
    renderer = PostRenderer(request.user, thread, page)
    context = {
        "page": page,
        "posts_html": renderer.render(posts, continued=True),
        "changed_html": renderer.render(changed, continued=True),
        "poll": poll_address(thread, posts[-1].number if posts else thread.post_count, first, None if at_end else last),
        "urls": addresses_of(thread),
    }
    return render(request, "forum/thread/news.html", context)


@require_safe
def post(request: HttpRequest, post_id: str) -> HttpResponse:
    return redirect(address_for(request.user, access.get_post(request.user, post_id)))


def address_for(user: access.Reader, post: Post, query: str = "") -> str:
    """Returns where a post stands, in a form that keeps the posts which this reader would skip unread."""
    skips = user.is_authenticated and visit_thread(user, post.thread_id).skips_to(post.number)
    return address_in_thread(post, f"&skip=1{query}" if skips else query)


def address_in_thread(post: Post, query: str = "") -> str:
    return f"{post.thread.get_absolute_url()}?page={page_of(post.number)}{query}#post-{post.pk}"


@require_POST
@login_required(redirect_field_name=None)
def follow(request: SignedIn, thread_id: str) -> HttpResponse:
    thread = access.get_thread(request.user, thread_id)
    (reading.follow if request.POST.get("following") else reading.unfollow)(request.user, thread)
    return redirect(f"{thread.get_absolute_url()}?unread=1")


@require_POST
@login_required(redirect_field_name=None)
def mark_read(request: SignedIn, thread_id: str) -> HttpResponse:
    """Marks as read what there was when the page was made, and nothing that has come since."""
    visit = visit_thread(request.user, thread_id)
    count = visit.thread.post_count
    seen = min(number_in(request.POST.get("seen"), count), count)
    reading.mark_read(request.user, visit.thread, max(seen, visit.read_up_to))
    return redirect(f"{visit.thread.get_absolute_url()}?unread=1")


@require_POST
@login_required(redirect_field_name=None)
def mark_unread(request: SignedIn, post_id: str) -> HttpResponse:
    """Leaves the thread, since showing it again would mark it as read."""
    post = access.get_post(request.user, post_id)
    reading.mark_read(request.user, post.thread, post.number - 1)
    messages.success(
        request, _("“%(title)s” is unread from post #%(number)d.") % {"title": post.thread, "number": post.number}
    )
    return redirect(post.thread.board or "forum:inbox")
