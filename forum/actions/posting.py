from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Case, F, IntegerField, When
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import rates
from forum.actions.reading import note
from forum.actions.telling import tell_of
from forum.actions.threads import lock, own_persona
from forum.actions.wording import index, read_post, read_unchecked, word
from forum.markup import Document
from forum.models import Block, Persona, Post, Reading, Thread
from forum.policy import Attempt, Refusal, policies

if TYPE_CHECKING:
    from werewolf.accounts.models import User


def reply(
    user: User,
    thread: Thread,
    source: str,
    *,
    arrived_at: datetime | None = None,
    fields: Mapping[str, str] | None = None,
    token: str = "",
) -> Post:
    """Posts for a person, through the policies, or raises `Refusal`. The same form sent twice gives the same post."""
    attempt = attempt_at(user, thread, source, arrived_at or timezone.now(), fields or {})
    form = hashlib.sha256(f"{token} {attempt.source}".encode(errors="replace")).hexdigest() if token else ""
    try:
        return _admit(attempt, form)
    except Refusal as refusal:
        # The second click of two can be refused for what the first one did, such as spending a last word.
        sent = Reading.objects.filter(account=user, thread=thread, last_form=form).first() if form else None
        if sent:
            return thread.posts.get(number=sent.last_number)
        for policy in policies():
            policy.refused(attempt, refusal)
        raise


@transaction.atomic(savepoint=False)
def publish(
    thread: Thread,
    persona: Persona,
    source: str,
    *,
    style: str = Post.Style.PLAIN,
    facts: Iterable[str] = (),
    quiet: bool = False,
    read_by: Sequence[Persona] = (),
) -> Post:
    """The site's own post, which nothing refuses. `quiet` and `read_by` are as in `Attempt`."""
    source, document = read_unchecked(source)
    post = Post(thread=thread, author=persona, style=style, source=source, facts="\n".join(map(str, facts)))
    lock(thread)
    _append(post, document, read_by)
    if not quiet:
        tell_of(post, document, {each.account_id for each in (persona, *read_by)})
    return post


def attempt_at(user: User, thread: Thread, text: str, arrived_at: datetime, fields: Mapping[str, str]) -> Attempt:
    if thread.board_id:
        author: Persona | None = own_persona(user)
    else:
        # Whoever is in a room both under an alias and under his own name must not give the two away as one.
        author = Persona.objects.filter(account=user, memberships__thread=thread).order_by("kind", "name").first()
    if author is None:
        raise Http404
    source, document = read_post(text)
    return Attempt(user, thread, author, source, document, arrived_at, fields)


def why_closed(thread: Thread) -> str:
    if thread.is_opened_room:
        return _("This room has been opened for all to read. Nobody can write in it any more.")
    return _("This thread is locked.") if thread.locked else ""


def check_talk(sender: User, others: Sequence[User]) -> None:
    if not others:
        raise Refusal(_("Nobody else is left in this conversation."))
    for policy in policies():
        policy.check_conversation(sender, others)
    if block := Block.objects.filter(account__in=others, blocked=sender).order_by("account__username").first():
        raise Refusal(_("%(name)s does not take private messages from you.") % {"name": block.account.username})


@transaction.atomic
def _admit(attempt: Attempt, form: str) -> Post:
    user, thread = attempt.user, attempt.thread
    if reason := why_closed(thread):
        raise Refusal(reason)
    if thread.kind == Thread.Kind.CONVERSATION:
        others = thread.memberships.exclude(persona=attempt.author).select_related("persona__account")
        check_talk(user, [row.persona.account for row in others.order_by("persona__name") if row.persona.account])
    for policy in policies():
        policy.check_post(attempt)
    if not attempt.spares_rate:
        rates.spend(user, "post" if thread.kind == Thread.Kind.TOPIC else "message")
    lock(thread)
    _note_sent(user, thread, form)
    post = Post(thread=thread, author=attempt.author, style=attempt.style, source=attempt.source)
    post.is_vote, post.facts = attempt.is_vote, "\n".join(map(str, attempt.facts))
    _append(post, attempt.document, attempt.read_by, user)
    for policy in policies():
        policy.posted(attempt, post)
    if not attempt.quiet:
        tell_of(post, attempt.document, {user.pk, *(each.account_id for each in attempt.read_by)})
    return post


def _note_sent(user: User, thread: Thread, form: str) -> None:
    """Runs under the thread's lock, so of two clicks exactly one gets through."""
    number = thread.post_count + 1
    changes = {"draft": "", "last_form": form, "last_number": number}
    reading = Reading.objects.filter(account=user, thread=thread)
    caught_up = Case(When(read_up_to=number - 1, then=number), default=F("read_up_to"), output_field=IntegerField())
    if (reading.exclude(last_form=form) if form else reading).update(read_up_to=caught_up, **changes):
        return
    if form and reading.filter(last_form=form).exists():
        raise Refusal(_("You have sent this already."))
    note(user, thread, read_up_to=1 if number == 1 else 0, **changes)


def _append(post: Post, document: Document, read_by: Sequence[Persona], writer: User | None = None) -> None:
    thread = post.thread
    post.number, post.section = thread.post_count + 1, len(thread.sections)
    word(post, document, writer)
    post.save(force_insert=True)
    index(post, document)
    thread.post_count, thread.last_post_at, thread.last_author = post.number, post.created_at, post.author
    thread.save(update_fields=["post_count", "last_post_at", "last_author"])
    if accounts := sorted({persona.account_id for persona in read_by if persona.account_id}):
        if post.number == 1:
            Reading.objects.bulk_create(
                [Reading(account_id=pk, thread=thread) for pk in accounts], ignore_conflicts=True
            )
        caught_up = Reading.objects.filter(thread=thread, account__in=accounts, read_up_to=post.number - 1)
        caught_up.update(read_up_to=post.number)
