from __future__ import annotations

from typing import TYPE_CHECKING, Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from forum.access import get_post
from forum.models import Picture
from forum.policy import NotAllowed
from moderation import reports
from moderation.forms import JudgementForm, ReportForm
from moderation.models import Report
from moderation.rights import may_moderate
from moderation.seals import may_name_reporter, seals_for
from moderation.secrets import secrets
from moderation.views.guards import carried_out, for_members, for_moderators, sent
from moderation.visibility import Visibility

if TYPE_CHECKING:
    from forum.users import User


@for_members
def report_post(request: HttpRequest, user: User, post_id: str) -> HttpResponse:
    post = get_post(user, post_id)
    seals = seals_for(user, post)
    form = ReportForm(sent(request), may_tell_secret=seals != seals_for(user, post, tells_secret=True))
    # A moderator from outside has read the post already, and should not be locked out of it.
    is_outside_moderator = may_moderate(user) and not seals.keys() & set(secrets().games_of(user))
    is_near_a_game = post.thread.board_id is None or secrets().game_of(post.thread)
    form.initial = {"tells_secret": bool(seals and is_near_a_game and not is_outside_moderator)}
    if form.is_valid():
        try:
            report = reports.report_post(user, post, **form.cleaned_data)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
        else:
            if may_moderate(user) and Visibility(user).known_reports().filter(pk=report.pk).exists():
                return redirect(report)
            return redirect("moderation:reported", post.pk)
    context = {"post": post, "form": form, "in_game": bool(seals)}
    return render(request, "moderation/report_post.html", context)


@require_safe
@for_members
def reported(request: HttpRequest, user: User, post_id: str) -> HttpResponse:
    """Thanks the reporter on a page of its own: the way back leads to the middle of a thread."""
    return render(request, "moderation/reported.html", {"post": get_post(user, post_id)})


@for_moderators
def report(request: HttpRequest, user: User, report_id: str) -> HttpResponse:
    visibility = Visibility(user)
    report = get_object_or_404(visibility.known_reports().select_related("post__author", "post__thread"), pk=report_id)
    if seals := visibility.unopened_seals().filter(report=report).order_by("title"):
        return render(request, "moderation/sealed.html", {"report_id": report.pk, "seals": seals})
    form = JudgementForm(sent(request), report, is_own=report.reporter_id == user.pk)
    if carried_out(
        form, lambda data: reports.close_report(user, report, data["outcome"], data["answer"], form.penalties())
    ):
        sealed = any(penalty.sealed_by for penalty in form.penalties())
        messages.success(request, _("Done. The penalty is sealed until the game ends.") if sealed else _("Done."))
        return redirect("moderation:dashboard")
    author = report.post.author
    context = {
        "report": report,
        "fellows": reports.with_related_reports(visibility, report),
        "names_reporters": may_name_reporter(report),
        "posts": _context(report),
        "earlier": visibility.sanctions().filter(subject=author.account_id, alias=None)[:5]
        if author.has_profile
        else [],
        "form": form,
    }
    return render(request, "moderation/report.html", context)


@require_POST
@for_moderators
def open_secrets(request: HttpRequest, user: User, report_id: str) -> HttpResponse:
    report = get_object_or_404(Visibility(user).known_reports(), pk=report_id)
    try:
        if request.POST.get("understood"):
            reports.open_secrets(user, report)
        else:
            messages.error(request, _("Tick the box to open the secrets."))
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    return redirect(report)


@require_safe
@for_moderators
def picture(request: HttpRequest, user: User, report_id: str, picture_id: str) -> HttpResponse:
    """Serves a picture in a reported post, which the forum would show to the thread's members only."""
    report = get_object_or_404(Visibility(user).reports(), pk=report_id)
    picture = get_object_or_404(Picture, pk=picture_id, thread=report.post.thread_id)
    if not any(f'src="{request.path}"' in entry["html"] for entry in _context(report)):
        raise Http404
    return HttpResponse(bytes(picture.webp), content_type="image/webp")


def _context(report: Report) -> list[dict[str, Any]]:
    pictures = Picture.objects.filter(thread=report.post.thread_id).only("pk")
    addresses = {each.get_absolute_url(): reverse("moderation:picture", args=[report.pk, each.pk]) for each in pictures}
    entries = []
    for post in reports.posts_around(report):
        reported = post.pk == report.post_id
        html = report.html if reported else post.html
        for theirs, ours in addresses.items():
            html = html.replace(f'src="{theirs}"', f'src="{ours}"')
        edited = reported and post.edited_at is not None and post.edited_at > report.created_at
        entries.append({"post": post, "html": html, "reported": reported, "edited": edited})
    return entries
