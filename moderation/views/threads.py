"""Hiding a thread, and what can then be done with it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from forum.access import get_thread
from forum.models import Board, Thread
from moderation import threads
from moderation.forms import CancelGameForm, HideThreadForm, ShowThreadForm
from moderation.models import HiddenThread
from moderation.secrets import secrets
from moderation.views.dashboard import page_of
from moderation.views.guards import carried_out, for_moderators, sent

if TYPE_CHECKING:
    from forum.users import User

HIDDEN = HiddenThread.objects.filter(is_deleted=False).select_related("thread", "board")


@for_moderators
def hide_thread(request: HttpRequest, user: User, thread_id: str) -> HttpResponse:
    if hidden := HIDDEN.filter(pk=thread_id).first():
        return redirect(hidden)  # The second click of two.
    thread = get_thread(user, thread_id)
    if thread.kind != Thread.Kind.TOPIC:
        raise Http404
    if refusal := threads.why_not_to_hide(thread):
        messages.error(request, refusal)
        return redirect("forum:arrange", thread.pk)
    form = HideThreadForm(sent(request))
    if carried_out(form, lambda data: threads.hide_thread(user, thread, data["reason"])):
        return redirect("moderation:hidden_thread", thread.pk)
    return render(request, "moderation/hide_thread.html", {"thread": thread, "form": form})


@for_moderators
def cancel_game(request: HttpRequest, user: User, thread_id: str) -> HttpResponse:
    thread = get_thread(user, thread_id)
    if secrets().was_called_off(thread):
        return redirect("forum:arrange", thread.pk)  # The second click of two.
    if not secrets().is_open_signup(thread):
        raise Http404
    form = CancelGameForm(sent(request))
    if carried_out(form, lambda data: threads.cancel_game(user, thread, data["reason"])):
        messages.success(request, _("This game was cancelled."))
        return redirect("forum:arrange", thread.pk)
    return render(request, "moderation/cancel_game.html", {"thread": thread, "form": form})


@require_safe
@for_moderators
def hidden_threads(request: HttpRequest, user: User) -> HttpResponse:
    page = page_of(request, HIDDEN.order_by("-at", "thread__title"))
    return render(request, "moderation/hidden_threads.html", {"tab": "threads", "page": page})


@for_moderators
def hidden_thread(request: HttpRequest, user: User, thread_id: str) -> HttpResponse:
    hidden = get_object_or_404(HIDDEN, pk=thread_id)
    is_deletion = "delete" in request.POST
    if is_deletion and request.POST.get("understood") and not hidden.thread.owner:
        threads.delete_thread(user, hidden)
        messages.success(request, _("Done."))
        return redirect("moderation:hidden_threads")
    form = ShowThreadForm(None if is_deletion else sent(request), initial={"board": hidden.board_id})
    if hidden.thread.owner:  # A game goes back where it was, and moves from there.
        form.fields["board"].queryset = Board.objects.filter(pk=hidden.board_id or "")  # type: ignore[attr-defined]
    if carried_out(form, lambda data: threads.show_thread(user, hidden, data["board"])):
        return redirect(hidden.thread)
    page = page_of(request, hidden.thread.posts.select_related("author").order_by("number"))
    return render(request, "moderation/hidden_thread.html", {"thread": hidden.thread, "form": form, "page": page})
