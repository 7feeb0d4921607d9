"""Writes new posts: a person's, as the policies decide, and the site's own."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import blocks, rates
from forum.access import Reader, may_arrange
from forum.actions.notify import notify_about
from forum.actions.post_text import check_pictures, index_post, read_post, read_unchecked, render_post
from forum.actions.threads import lock, own_persona
from forum.markup import Document
from forum.models import Persona, Post, Reading, Thread
from forum.policy import NotAllowed, PostAttempt, PostDecision, policies
from forum.sql import execute, first_row

if TYPE_CHECKING:
    from forum.users import User

# An alias comes first: whoever is in a room under both of his names must not give the two away as one.
AS_MEMBER = """
SELECT p.* FROM forum_persona p JOIN forum_membership m ON m.persona_id = p.id
 WHERE p.account_id = %s AND m.thread_id = %s ORDER BY p.kind, p.name
"""
# Drops the writer's draft and keeps him up to date if he was. It changes no row for the second click of two.
RECORD_SENT_FORM = """
INSERT INTO forum_reading AS r (account_id, thread_id, read_up_to, following, draft, last_form, last_number)
VALUES (%s, %s, %s, FALSE, '', %s, %s)
ON CONFLICT (account_id, thread_id) DO UPDATE
   SET draft = '', last_form = excluded.last_form, last_number = excluded.last_number,
       read_up_to = CASE WHEN r.read_up_to + 1 = excluded.last_number THEN excluded.last_number ELSE r.read_up_to END
 WHERE excluded.last_form = '' OR r.last_form <> excluded.last_form
RETURNING id
"""
UPDATE_LAST_POST = "UPDATE forum_thread SET post_count = %s, last_post_at = %s, last_author_id = %s WHERE id = %s"


def reply(
    user: User,
    thread: Thread,
    source: str,
    *,
    arrived_at: datetime | None = None,
    fields: Mapping[str, str] | None = None,
    token: str = "",
) -> Post:
    """Posts for a person, through the policies, or raises `NotAllowed`. A form sent twice gives the same post."""
    attempt = attempt_at(user, thread, source, arrived_at or timezone.now(), fields or {})
    form = hashlib.sha256(f"{token} {attempt.source}".encode(errors="replace")).hexdigest() if token else ""
    try:
        with transaction.atomic():
            return _carry_out(attempt, _decide(attempt), form)
    except NotAllowed as refusal:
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
    """Writes the site's own post, which nothing refuses. `quiet` and `read_by` are as in `PostDecision`."""
    source, document = read_unchecked(source)
    post = Post(thread=thread, author=persona, style=style, source=source, facts="\n".join(map(str, facts)))
    lock(thread)
    mentioned = _append(post, document, read_by)
    if not quiet:
        notify_about(post, document, mentioned, {each.account_id for each in (persona, *read_by)})
    return post


def attempt_at(user: User, thread: Thread, text: str, arrived_at: datetime, fields: Mapping[str, str]) -> PostAttempt:
    author = author_in(thread, user)
    source, document = read_post(text)
    return PostAttempt(user, thread, author, source, document, arrived_at, fields)


def author_in(thread: Thread, user: User) -> Persona:
    authors = [own_persona(user)] if thread.board_id else list(Persona.objects.raw(AS_MEMBER, [user.pk, thread.pk]))
    if not authors:
        raise Http404
    return authors[0]


def why_closed(thread: Thread, user: Reader) -> str:
    if thread.is_opened_room:
        return _("This room has been opened for all to read. Nobody can write in it any more.")
    return _("This thread is locked.") if thread.locked and not may_arrange(user) else ""


def check_may_message(sender: User, others: Sequence[User]) -> None:
    if not others:
        raise NotAllowed(_("Nobody else is left in this conversation."))
    for policy in policies():
        policy.check_conversation(sender, others)
    blocks.check_message(sender, others)


def check_may_write_in(thread: Thread, sender: User) -> None:
    """Refuses a message or an edit in a conversation if the sender may not write to its other members."""
    if thread.kind == Thread.Kind.CONVERSATION:
        others = thread.memberships.exclude(persona__account=sender).select_related("persona__account")
        check_may_message(
            sender, [row.persona.account for row in others.order_by("persona__name") if row.persona.account]
        )


def _decide(attempt: PostAttempt) -> PostDecision:
    if reason := why_closed(attempt.thread, attempt.user):
        raise NotAllowed(reason)
    check_may_write_in(attempt.thread, attempt.user)
    check_pictures(attempt.user, attempt.thread, attempt.document)
    decision = PostDecision()
    for policy in policies():
        decision = decision.merged_with(policy.check_post(attempt))
    for policy in policies():
        policy.check_decision(attempt, decision)
    return decision


def _carry_out(attempt: PostAttempt, decision: PostDecision, form: str) -> Post:
    user, thread = attempt.user, attempt.thread
    if not decision.spares_rate:
        rates.spend(user, "post" if thread.kind == Thread.Kind.TOPIC else "message")
    lock(thread)
    number = thread.post_count + 1
    if not first_row(RECORD_SENT_FORM, user.pk, thread.pk, int(number == 1), form, number):
        raise NotAllowed(_("You have sent this already."))
    post = Post(thread=thread, author=decision.author or attempt.author, source=attempt.source)
    post.is_vote, post.facts = decision.is_vote, "\n".join(map(str, decision.facts))
    post.receipt = decision.receipt
    mentioned = _append(post, attempt.document, decision.read_by, user)
    for step in decision.after_post:
        step.run(post)
    if not decision.quiet:
        notify_about(post, attempt.document, mentioned, {user.pk, *(each.account_id for each in decision.read_by)})
    return post


def _append(post: Post, document: Document, read_by: Sequence[Persona], writer: User | None = None) -> list[Persona]:
    """Stores a post at the end of its thread, and returns whom it mentions."""
    thread = post.thread
    post.number, post.section = thread.post_count + 1, len(thread.sections)
    mentioned = render_post(post, document, writer)
    post.save(force_insert=True)
    index_post(post, document)
    thread.post_count, thread.last_post_at, thread.last_author = post.number, post.created_at, post.author
    execute(UPDATE_LAST_POST, post.number, post.created_at, post.author_id, thread.pk)
    if accounts := sorted({persona.account_id for persona in read_by if persona.account_id}):
        if post.number == 1:
            Reading.objects.bulk_create(
                [Reading(account_id=pk, thread=thread) for pk in accounts], ignore_conflicts=True
            )
        caught_up = Reading.objects.filter(thread=thread, account__in=accounts, read_up_to=post.number - 1)
        caught_up.update(read_up_to=post.number)
    return mentioned
