from django.contrib.auth.decorators import login_required
from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from forum import access, blocks
from forum.actions.starting import leave_conversation, start_conversation, writing_ban
from forum.forms import ConversationForm
from forum.markup import clean_text
from forum.models import Membership, Thread
from forum.pages.lists import listed_for
from forum.pages.paging import list_page_of
from forum.policy import NotAllowed
from forum.views.signed_in import SignedIn


@require_safe
@login_required
def inbox(request: SignedIn) -> HttpResponse:
    user = request.user
    joined = Thread.objects.filter(pk__in=Membership.objects.filter(persona__account=user).values("thread"))
    joined = joined.exclude(blocks.kept_from_inbox(user))
    others = Membership.objects.exclude(persona__account=user).select_related("persona").order_by("persona__name")
    others = others.exclude(persona__hidden=True, thread__kind=Thread.Kind.CONVERSATION)
    threads = listed_for(user, joined).prefetch_related(Prefetch("memberships", others, to_attr="others"))
    return render(
        request, "forum/inbox.html", {"list_page": list_page_of(request, threads.order_by("-last_post_at", "title"))}
    )


@login_required
def new_conversation(request: SignedIn) -> HttpResponse:
    form = ConversationForm(request.user, request.POST or None, initial={"to": clean_text(request.GET.get("to", ""))})
    text = request.POST.get("text", "")
    if form.is_valid():
        data = form.cleaned_data
        try:
            thread = start_conversation(request.user, data["to"], data["title"], text, token=data["token"])
            return redirect(f"{thread.get_absolute_url()}?sent=1")
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "text": clean_text(text), "ban": writing_ban(request.user)}
    return render(request, "forum/new_thread.html", context)


@login_required
def leave(request: SignedIn, thread_id: str) -> HttpResponse:
    thread = access.get_thread(request.user, thread_id)
    if thread.kind != Thread.Kind.CONVERSATION:
        raise Http404
    if request.method == "POST":
        leave_conversation(request.user, thread)
        return redirect("forum:inbox")
    return render(request, "forum/leave.html", {"thread": thread})
