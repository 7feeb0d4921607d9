"""Edits and bookmarks posts, and shows their histories."""

from urllib.parse import quote

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from forum import access, markup
from forum.actions import editing
from forum.actions.post_text import read_unchecked
from forum.actions.reading import set_bookmark
from forum.models import Post
from forum.pages.paging import list_page_of
from forum.policy import NotAllowed
from forum.search.excerpts import excerpts
from forum.views.signed_in import SignedIn
from forum.views.thread import address_for


@login_required
def edit(request: SignedIn, post_id: str) -> HttpResponse:
    post = access.get_post(request.user, post_id)
    if post.hidden or post.author.account_id != request.user.pk:
        raise PermissionDenied
    context = {"post": post, "text": markup.clean_text(request.POST.get("text", post.source))}
    try:
        if request.method == "POST":
            editing.edit(request.user, post, request.POST.get("text", ""))
            return redirect(address_for(request.user, post, "&sent=1"))
        editing.check_edit(request.user, post, read_unchecked(post.source)[1])
    except NotAllowed as refusal:
        context["error"] = str(refusal)
    return render(request, "forum/edit.html", context)


@require_safe
def history(request: HttpRequest, post_id: str) -> HttpResponse:
    post = access.get_post(request.user, post_id)
    if post.hidden:
        raise Http404
    revisions = list_page_of(request, post.revisions.order_by("-pk"))
    return render(request, "forum/history.html", {"post": post, "revisions": revisions})


@require_POST
@login_required(redirect_field_name=None)
def bookmark(request: SignedIn, post_id: str) -> HttpResponse:
    post = access.get_post(request.user, post_id)
    set_bookmark(request.user, post, marked=bool(request.POST.get("marked")))
    return redirect("forum:bookmarks" if "from_list" in request.POST else back_to(request, post))


def back_to(request: HttpRequest, post: Post) -> str:
    """Returns the address of a post in the view from which its menu was used: the thread, or some people's posts."""
    if view := quote(markup.clean_text(request.POST.get("view", "")[:2000]), safe="=&"):
        return f"{reverse('forum:thread_by', args=[post.thread_id])}?{view}#post-{post.pk}"
    return address_for(request.user, post)


@require_safe
@login_required
def bookmarks(request: SignedIn) -> HttpResponse:
    marked = access.readable_posts(request.user).filter(bookmarks__account=request.user, hidden=False)
    list_page = list_page_of(request, marked.select_related("author", "thread").order_by("-bookmarks__pk"))
    return render(request, "forum/bookmarks.html", {"list_page": list_page, "hits": excerpts(list_page)})
