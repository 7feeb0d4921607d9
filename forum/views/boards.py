from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, FilteredRelation, Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from forum import access
from forum.actions import boards as actions
from forum.actions.starting import start_topic, writing_ban
from forum.forms import BoardForm, TitleForm, TopicForm
from forum.markup import clean_text
from forum.models import Board, Thread
from forum.pages.lists import listed_for
from forum.pages.paging import PAGE_SIZE, ListPage, number_in
from forum.policy import NotAllowed, policies
from forum.views.signed_in import SignedIn

LATEST_PER_BOARD = 4
CHANGES = ("pin", "unpin", "lock", "unlock", "move")
LIST_ORDER = ("-pinned", "-last_post_at", "title")


@require_safe
def boards(request: HttpRequest) -> HttpResponse:
    readable = access.readable_boards(request.user)
    counted = readable.annotate(
        topic=FilteredRelation("threads", condition=Q(threads__kind=Thread.Kind.TOPIC)),
        topics=Count("topic"),
        posts=Sum("topic__post_count", default=0),
    )
    shown = list(counted.order_by("position", "name"))
    # Each is wrapped in a query of its own, since SQLite allows no limit on a part of a union.
    ids = Thread.objects.values("pk")
    parts = [ids.filter(pk__in=_topic_ids(board).order_by(*LIST_ORDER)[:LATEST_PER_BOARD]) for board in shown]
    latest = ids.none().union(*parts, all=True)
    threads = list(listed_for(request.user, Thread.objects.filter(pk__in=latest)).order_by(*LIST_ORDER))
    rows = [(board, [thread for thread in threads if thread.board_id == board.pk]) for board in shown]
    return render(request, "forum/boards.html", {"rows": rows})


@require_safe
def board(request: HttpRequest, board_id: str) -> HttpResponse:
    board = access.get_board(request.user, board_id)
    page = max(1, number_in(request.GET.get("page"), 1))
    ids = _topic_ids(board).order_by(*LIST_ORDER)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1]
    topics = list(listed_for(request.user, Thread.objects.filter(pk__in=ids)).order_by(*LIST_ORDER))
    list_page = ListPage(topics[:PAGE_SIZE], page - 1 or None, page + 1 if topics[PAGE_SIZE:] else None)
    return render(request, "forum/board.html", {"board": board, "list_page": list_page})


def _topic_ids(board: Board) -> QuerySet[Thread, str]:
    """Returns bare ids, which are cheap to sort. An index on the order would slow every reply."""
    return board.threads.filter(kind=Thread.Kind.TOPIC).values_list("pk", flat=True)


@login_required
def new_topic(request: SignedIn, board_id: str) -> HttpResponse:
    board = access.get_board(request.user, board_id)
    form, text = TopicForm(request.POST or None), request.POST.get("text", "")
    if form.is_valid():
        try:
            thread = start_topic(
                request.user, board, form.cleaned_data["title"], text, token=form.cleaned_data["token"]
            )
            return redirect(f"{thread.get_absolute_url()}?sent=1")
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    context = {"board": board, "form": form, "text": clean_text(text), "ban": writing_ban(request.user)}
    return render(request, "forum/new_thread.html", context)


@login_required
def arrange(request: SignedIn, thread_id: str) -> HttpResponse:
    thread = access.get_thread(request.user, thread_id)
    if thread.kind != Thread.Kind.TOPIC:
        raise Http404
    if not access.may_arrange(request.user):
        raise PermissionDenied
    if (change := request.POST.get("change", "")) in CHANGES:
        target = access.get_board(request.user, request.POST.get("board", "")) if change == "move" else None
        try:
            actions.arrange(request.user, thread, change, target)
            return redirect(thread)
        except NotAllowed as refusal:
            messages.error(request, str(refusal))
    links = [link for policy in policies() for link in policy.arranging_links(thread)]
    refused = {each: actions.why_not_arranged(request.user, thread, each) for each in ("lock", "move")}
    variables = {"thread": thread, "boards": Board.objects.all(), "links": links, "refused": refused}
    return render(request, "forum/arrange.html", variables)


@login_required
def rename(request: SignedIn, thread_id: str) -> HttpResponse:
    thread = access.get_thread(request.user, thread_id)
    if thread.kind != Thread.Kind.TOPIC:
        raise Http404
    is_author = not thread.owner and thread.posts.filter(number=1, author__account=request.user).exists()
    if not (is_author or access.may_arrange(request.user)):
        raise PermissionDenied
    form = TitleForm(request.POST or None, initial={"title": thread.title})
    if form.is_valid():
        try:
            actions.rename(request.user, thread, form.cleaned_data["title"])
            return redirect(thread)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    return render(request, "forum/rename.html", {"thread": thread, "form": form})


@login_required
def manage_boards(request: SignedIn) -> HttpResponse:
    _require_administrator(request)
    form = BoardForm(request.POST or None)
    if form.is_valid():
        actions.save_board(form.instance)
        return redirect("forum:manage_boards")
    return render(request, "forum/manage_boards.html", {"boards": Board.objects.all(), "form": form})


@login_required
def manage_board(request: SignedIn, board_id: str) -> HttpResponse:
    _require_administrator(request)
    board = access.get_board(request.user, board_id)
    change = request.POST.get("change")
    form = BoardForm(None if change else request.POST or None, instance=board)
    try:
        if change in ("up", "down"):
            actions.shift_board(board, -1 if change == "up" else 1)
        elif change == "delete":
            actions.delete_board(board)
        elif form.is_valid():
            actions.save_board(board)
        else:
            return render(request, "forum/manage_board.html", {"board": board, "form": form})
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    return redirect("forum:manage_boards")


def _require_administrator(request: SignedIn) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied
