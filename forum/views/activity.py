"""Shows a thread's posts by author, and how much each has posted."""

from collections import defaultdict
from urllib.parse import urlencode

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from forum import access, names
from forum.models import Persona, Post
from forum.pages.paging import PAGE_SIZE, number_in, page_of, pager
from forum.pages.shown_posts import posts_numbered
from forum.pages.thread import show_posts
from forum.pages.visit import visit_thread


@require_safe
def thread_by(request: HttpRequest, thread_id: str) -> HttpResponse:
    """Shows the thread with only the posts of one person or of several."""
    visit = visit_thread(request.user, thread_id)
    thread = visit.thread
    authors = names.in_order(names.authors_in(thread))
    asked = request.GET.getlist("author")
    chosen = [author for author in authors if author.pk in asked]
    theirs = thread.posts.filter(author__in=chosen)
    query = [("author", author.pk) for author in chosen]
    section = number_in(request.GET.get("section"))
    if within := thread.span_of(section):
        theirs = theirs.filter(number__range=within)
        query.append(("section", str(section)))
    # The index alone answers this, so only one page of posts is ever read.
    numbers = sorted(theirs.values_list("number", flat=True))
    pages = page_of(len(numbers))
    number = min(max(1, number_in(request.GET.get("page"))), pages)
    shown = numbers[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
    posts = posts_numbered(request.user, thread, shown)
    choice = {"authors": authors, "chosen": chosen, "count": len(numbers), "section": section}
    return show_posts(request, visit, posts, choice=choice, pager=pager(f"?{urlencode(query)}&", number, pages))


@require_safe
def activity(request: HttpRequest, thread_id: str) -> HttpResponse:
    """Shows the number of posts per person per day and night."""
    thread = access.get_thread(request.user, thread_id)
    written = thread.posts.exclude(style=Post.Style.NOTICE)
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    for author, section, count in written.values_list("author", "section").annotate(count=Count("*")).order_by():
        counts[author][section] = count
    sections = sorted({section for row in counts.values() for section in row}, reverse=True) if thread.sections else []
    people = names.authors_in(thread).filter(pk__in=counts).exclude(kind=Persona.Kind.NARRATOR)
    rows = [
        (person, sum(counts[person.pk].values()), [(number, counts[person.pk].get(number, 0)) for number in sections])
        for person in names.in_order(people)
    ]
    rows.sort(key=lambda row: -row[1])
    titles = [thread.sections[number - 1]["title"] if number else "" for number in sections]
    return render(request, "forum/activity.html", {"thread": thread, "rows": rows, "titles": titles})
