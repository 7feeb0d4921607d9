from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from forum import access, names
from forum.markup import clean_text
from forum.models import Persona
from forum.pages.paging import list_page_of, number_in
from forum.search.excerpts import excerpts
from forum.search.query import AUTHORS_NEWEST, matching, terms_in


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
    if terms:
        posts = matching(posts, terms, in_one_thread=bool(thread_id))
    if author:
        posts = posts.filter(author__in=names.named(author, authors))
        if not (terms or thread_id):
            posts = posts.order_by(*AUTHORS_NEWEST)
    if terms or author:
        context["list_page"] = list_page_of(request, posts.filter(hidden=False).select_related("author", "thread"))
        context["hits"] = excerpts(context["list_page"], terms)
    return render(request, "forum/search.html", context)
