"""Takes replies, and serves the composer's drafts, previews, quotes and mentions."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from forum import access, actions, markup, names, rates, unsent
from forum.actions.hidden_quotes import quotable_source
from forum.actions.post_text import check_pictures, read_post
from forum.actions.posting import attempt_at
from forum.actions.reading import keep_draft
from forum.arrival import arrived_at
from forum.ids import is_id
from forum.models import Post, Thread
from forum.pages.paging import number_in, page_of
from forum.pages.parts import address
from forum.pages.thread import show_page
from forum.pages.visit import Visit, visit_thread
from forum.policy import NotAllowed, policies
from forum.views.signed_in import SignedIn

MOST_QUOTES = 50


@require_http_methods(["GET", "HEAD", "POST"])
def reply(request: HttpRequest, thread_id: str, *, own_words: str | None = None) -> HttpResponse:
    """Posts the form's text. If a button has added to it, a refusal keeps only `own_words` as the draft."""
    user, text = request.user, request.POST.get("text", "")
    if not user.is_authenticated:
        return _log_in_first(request, thread_id, request.get_full_path())
    visit = visit_thread(user, thread_id)
    if request.method != "POST":
        if typed := unsent.kept(request):
            visit.draft = typed
            keep_draft(user, visit.thread, visit.draft)
        quotes = _quotes(visit.thread, request.GET.getlist("quote"))
        text = "\n".join(filter(None, [visit.draft, quotes]))
        page = show_page(request, visit, None, text=text, writing=True, typed=bool(typed))
        if typed:
            unsent.forget(request, page)
        return page
    try:
        post = actions.reply(
            user,
            visit.thread,
            text,
            arrived_at=arrived_at(request),
            fields=_fields(request),
            token=request.POST.get("token", ""),
        )
    except NotAllowed as refusal:
        if (kept := text if own_words is None else own_words).strip():
            keep_draft(user, visit.thread, kept)
        # Fetched anew: the attempt that was rolled back may have counted itself in this copy.
        visit = visit_thread(user, thread_id)
        typed_in = {"text": markup.clean_text(text), "place": markup.clean_text(request.POST.get("place", ""))}
        return show_page(request, visit, None, **typed_in, error=str(refusal), writing=True, typed=True)
    return _after_reply(request, visit, post)


def _after_reply(request: HttpRequest, visit: Visit, post: Post) -> HttpResponse:
    """Goes back to the `place` where the writer was reading, a post's number and id, or else to the new post."""
    place, _colon, post_id = request.POST.get("place", "").partition(":")
    if is_id(post_id) and 0 < (number := number_in(place)) < post.number:
        page = str(page_of(number))
        sent = _("Sent, as post #%(number)d.") % {"number": post.number}
        level = messages.WARNING if post.facts and not post.is_vote else messages.SUCCESS
        messages.add_message(request, level, f"{sent} {post.receipt or post.facts}".strip())
    else:
        page, number, post_id = "last", post.number, post.pk
    skip = "&skip=1" if visit.skips_to(number) else ""
    return HttpResponseRedirect(f"{address('forum:thread', visit.thread.pk)}?page={page}{skip}&sent=1#post-{post_id}")


@require_POST
def draft(request: HttpRequest, thread_id: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return _log_in_first(request, thread_id, reverse("forum:reply", args=[thread_id]))
    thread = access.get_thread(request.user, thread_id)
    keep_draft(request.user, thread, request.POST.get("text", ""))
    if not request.POST.get("text"):
        return HttpResponse(status=204)
    messages.success(request, _("Your draft is kept. It has not been posted."))
    return redirect(f"{thread.get_absolute_url()}?page=last")


@require_POST
@login_required(redirect_field_name=None)
def preview(request: SignedIn) -> HttpResponse:
    """Previews any text; with `reply_to`, also how it would count in that thread."""
    text, previews = request.POST.get("text", ""), []
    thread = None
    try:
        rates.spend(request.user, "preview")
        if thread_id := request.POST.get("reply_to"):
            thread = access.get_thread(request.user, thread_id)
            attempt = attempt_at(request.user, thread, text, arrived_at(request), _fields(request))
            previews = [each for policy in policies() if (each := policy.preview(attempt))]
            document = attempt.document
            check_pictures(request.user, thread, document)
        else:
            document = read_post(text)[1]
        mentioned = [each.name for each in names.mentioned_in(document, thread)]
        html = markup.render(document, mark_vote=any(each.is_vote for each in previews), mentioned=mentioned)
        context = {"html": html, "previews": previews}
    except NotAllowed as refusal:
        context = {"error": str(refusal)}
    in_place = "HX-Request" in request.headers
    return render(request, "forum/composer/preview.html" + ("#preview" if in_place else ""), context)


@require_POST
@login_required(redirect_field_name=None)
def quote(request: SignedIn, thread_id: str) -> HttpResponse:
    thread = access.get_thread(request.user, thread_id)
    return JsonResponse({"text": _quotes(thread, request.POST.getlist("quote"), request.POST.get("part", ""))})


@require_safe
@login_required
def mentions(request: SignedIn) -> HttpResponse:
    thread_id = request.GET.get("thread")
    thread = access.get_thread(request.user, thread_id) if thread_id else None
    return JsonResponse({"names": names.completions(request.GET.get("q", "")[:60], thread)})


def _log_in_first(request: HttpRequest, thread_id: str, then: str) -> HttpResponse:
    """Redirects to the log-in, keeping what was typed for the reply form. A text too long to keep is handed back."""
    to_log_in = redirect_to_login(then)
    if text := markup.clean_text(request.POST.get("text", "")):
        if not unsent.keep(to_log_in, reverse("forum:reply", args=[thread_id]), text):
            return render(request, "forum/composer/logged_out.html", {"text": text, "log_in": to_log_in.url})
        messages.warning(request, _("You were logged out, so nothing was sent. Log in, and your text is back."))
    return to_log_in


def _quotes(thread: Thread, post_ids: list[str], part: str = "") -> str:
    """Quotes posts of this thread only, so that a private room's words cannot be carried elsewhere by mistake."""
    wanted = [pk for pk in post_ids[:MOST_QUOTES] if is_id(pk)]
    quotes: list[str] = []
    for post in thread.posts.filter(pk__in=wanted, hidden=False).select_related("author").order_by("number"):
        if sum(map(len, quotes)) > markup.MAX_LENGTH:
            break  # More than a post can hold already.
        with suppress(markup.MarkupError):
            quotes.append(markup.quote(str(post.author), post.pk, part or quotable_source(post)))
    return "\n".join(quotes)


def _fields(request: HttpRequest) -> dict[str, str]:
    ours = ("text", "token", "csrfmiddlewaretoken", "reply_to", "place")
    return {name: markup.clean_text(str(value)) for name, value in request.POST.items() if name not in ours}
