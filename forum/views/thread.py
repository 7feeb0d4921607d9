"""Shows a thread, and answers its polls."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from forum import access
from forum.actions import reading
from forum.models import Post
from forum.pages.news import is_no_news, should_skip_poll
from forum.pages.paging import PAGE_SIZE, number_in, page_of
from forum.pages.posts import PostRenderer
from forum.pages.thread import addresses_of, extended_page, read_posts, show_page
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
    page = extended_page(request, visit.thread, posts)
    context = {
        "page": page,
        "posts_html": PostRenderer(request.user, visit.thread, page).render(posts, continued=True),
        "after": posts[-1].number if posts else visit.thread.post_count,
        "at_end": at_end,
        "urls": addresses_of(visit.thread),
    }
    return render(request, "forum/thread/news.html", context)


@require_safe
def post(request: HttpRequest, post_id: str) -> HttpResponse:
    return redirect(address_in_thread(access.get_post(request.user, post_id)))


def address_in_thread(post: Post, query: str = "") -> str:
    return f"{post.thread.get_absolute_url()}?page={page_of(post.number)}{query}#post-{post.pk}"


@require_POST
@login_required(redirect_field_name=None)
def follow(request: SignedIn, thread_id: str) -> HttpResponse:
    thread = access.get_thread(request.user, thread_id)
    (reading.follow if request.POST.get("following") else reading.unfollow)(request.user, thread)
    return redirect(f"{thread.get_absolute_url()}?unread=1")
