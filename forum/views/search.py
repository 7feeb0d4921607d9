from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from forum import access, names
from forum.markup import clean_text
from forum.models import Persona, Post, Thread
from forum.pages.paging import PAGE_SIZE, ListPage, number_in
from forum.search.budget import OutOfTime, time_budget
from forum.search.excerpts import excerpts
from forum.search.query import AUTHORS_NEWEST, SearchTerm, newest_matches, terms_in

LAST_PAGE = 40


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    typed, author = (clean_text(request.GET.get(name, "")[:300]).strip() for name in ("q", "author"))
    context: dict[str, Any] = {"q": typed, "author": author, "asked": bool(typed or author)}
    if thread_id := request.GET.get("thread"):
        thread = access.get_thread(request.user, thread_id)
        section = number_in(request.GET.get("section"))
        posts, authors = thread.posts.order_by("-number"), names.authors_in(thread)
        if within := thread.span_of(section):
            posts = posts.filter(number__range=within)
        context |= {"thread": thread, "section": section, "authors": authors.order_by("name")}
    else:
        posts, authors = access.readable_posts(request.user).order_by("-words__pk"), Persona.objects.all()
    terms = terms_in(typed)
    if author:
        named = names.named(author, authors) or names.named(author.removeprefix("@"), authors)
        posts = posts.filter(author__in=named)
        if not posts.exists():
            context["problem"] = _no_such_author(request.user, author, context.get("thread"))
            return render(request, "forum/search.html", context)
        if not thread_id:
            posts = posts.order_by(*AUTHORS_NEWEST)
    page = max(1, number_in(request.GET.get("page"), 1))
    if terms and page > LAST_PAGE:
        context["problem"] = _("A search shows its newest %(count)d results. Add a word or an author.") % {
            "count": LAST_PAGE * PAGE_SIZE
        }
    elif terms or author:
        try:
            found = _page_of(posts.filter(hidden=False), terms, page, is_narrowed=bool(thread_id or author))
            context |= {"list_page": found, "hits": excerpts(found, terms)}
        except OutOfTime:
            context["problem"] = _("This search took too long. Try a rarer word, or search within one thread.")
    return render(request, "forum/search.html", context)


def _no_such_author(user: access.Reader, name: str, thread: Thread | None) -> str:
    """Says the same of a name that nobody has and of one that stands only under posts closed to this reader."""
    message = _("No posts by “%(name)s” were found. Check how the name is spelled.") % {"name": name}
    people = names.authors_in(thread) if thread else names.addressable(None)
    if (thread or user.is_authenticated) and (near := names.similar_to(name, people)):
        message += " " + _("Did you mean %(names)s?") % {"names": ", ".join(near)}
    return message


def _page_of(posts: QuerySet[Post], terms: list[SearchTerm], page: int, *, is_narrowed: bool) -> ListPage[Post]:
    start, end = (page - 1) * PAGE_SIZE, page * PAGE_SIZE + 1
    with time_budget():
        if terms:
            ids = newest_matches(posts, terms, end, is_narrowed=is_narrowed)[start:]
        else:
            ids = list(posts.values_list("pk", flat=True)[start:end])
    by_id = Post.objects.filter(hidden=False).select_related("author", "thread").defer("html").in_bulk(ids[:PAGE_SIZE])
    return ListPage([by_id[pk] for pk in ids if pk in by_id], page - 1 or None, page + 1 if ids[PAGE_SIZE:] else None)
