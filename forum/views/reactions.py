"""Shows who reacted to a post, and takes a reaction."""

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from forum import access, blocks, names
from forum.actions.posting import why_closed
from forum.actions.reactions import react, takes_reactions
from forum.models import Reaction
from forum.pages.thread import extended_page
from forum.policy import NotAllowed
from forum.search.excerpts import excerpts
from forum.views.posts import back_to


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def reactions(request: HttpRequest, post_id: str) -> HttpResponse:
    user, error = request.user, ""
    post = access.get_post(user, post_id)
    if request.method == "POST":
        if not user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            react(user, post, request.POST.get("emoji", ""))
        except NotAllowed as refusal:
            error = str(refusal)
        else:
            return HttpResponse(status=204) if "HX-Request" in request.headers else redirect(back_to(request, post))
    if not takes_reactions(post):
        raise Http404
    unwanted = [each.pk for each in blocks.unwanted_reactions(user, post.thread, [post])]
    given = list(post.reactions.exclude(pk__in=unwanted).select_related("persona").order_by("persona__name", "pk"))
    is_open = user.is_authenticated and not why_closed(post.thread, user)
    context = {
        "post": post,
        "hits": excerpts([post]),
        "error": error,
        "rows": [
            (emoji, [names.as_shown(each.persona) for each in given if each.emoji == emoji]) for emoji in Reaction.EMOJI
        ],
        "own": [each.emoji for each in given if is_open and each.persona.account_id == user.pk],
        "may_react": is_open and extended_page(request, post.thread, []).reactions,
    }
    return render(request, "forum/reactions.html", context)
