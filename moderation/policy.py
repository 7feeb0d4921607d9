"""Enforces posting bans, logs what moderators do to threads, and links from posts and profiles to moderation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from django.db.models import F
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from forum.models import Persona, Post, Thread
from forum.pages.parts import TimeFormatter, address
from forum.policy import NotAllowed, Policy, PostAttempt, PostDecision, PostLink, ThreadPage
from moderation.models import SILENCING, LogEntry, Sanction
from moderation.rights import may_moderate
from moderation.secrets import secrets
from moderation.threads import why_not_to_hide

if TYPE_CHECKING:
    from forum.markup import Document
    from forum.users import User


class ModerationPolicy(Policy):
    def check_decision(self, attempt: PostAttempt, decision: PostDecision) -> None:
        # A message in a conversation has passed `check_conversation` already.
        author = decision.author or attempt.author
        if attempt.thread.kind == Thread.Kind.TOPIC and not decision.is_vote and _bans_reach(author):
            _refuse_if_banned(attempt.user)

    def check_edit(self, user: User, post: Post, document: Document) -> None:
        if post.thread.kind != Thread.Kind.ROOM and _bans_reach(post.author):
            _refuse_if_banned(user)

    def check_reaction(self, user: User, post: Post) -> None:
        if not post.thread.owner:  # In a game it may be an alias's, which a ban spares.
            _refuse_if_banned(user)

    def check_new_thread(self, user: User) -> None:
        _refuse_if_banned(user)

    def check_conversation(self, sender: User, others: Sequence[User]) -> None:
        _refuse_if_banned(sender)

    def check_profile_change(self, user: User) -> None:
        _refuse_if_banned(user)

    def arranged(self, user: User, thread: Thread, change: str, detail: str) -> None:
        note = f"{detail} → {thread.title}" if change == "rename" else f"{thread.title}\n{detail}".strip()
        LogEntry.objects.create(deed=LogEntry.Deed(change), moderator=user, note=note)

    def arranging_links(self, thread: Thread) -> Sequence[tuple[str, str]]:
        if not why_not_to_hide(thread):
            return [(_("Hide or delete"), address("moderation:hide_thread", thread.pk))]
        if secrets().is_open_signup(thread):
            return [(_("Cancel the game"), address("moderation:cancel_game", thread.pk))]
        return ()

    def writing_ban(self, user: User) -> str:
        return _why_banned(user) if user.was_banned else ""

    def profile(self, request: HttpRequest, persona: Persona) -> str:
        if not may_moderate(request.user):
            return ""
        return render_to_string("moderation/parts/on_profile.html", {"persona": persona})

    def extend_page(self, request: HttpRequest, thread: Thread, posts: Sequence[Post]) -> ThreadPage:
        if not request.user.is_authenticated:
            return ThreadPage()
        label = _("Report or moderate") if may_moderate(request.user) else _("Report")
        page = ThreadPage(post_links=[PostLink(label, "moderation:report_post", on_own=False)])
        if thread.kind == Thread.Kind.ROOM or not (ban := self.writing_ban(request.user)):
            return page
        if thread.owner:  # A vote, or a post under an alias, can still be sent.
            return replace(page, composer=[render_to_string("moderation/parts/ban.html", {"ban": ban})])
        return replace(page, closed=ban, editable=False, reactions=False)


def _bans_reach(author: Persona) -> bool:
    """Whether a ban applies. It spares an alias, whose silence would unmask it, and a leader's story."""
    return author.kind == Persona.Kind.OWN


def _refuse_if_banned(user: User) -> None:
    if reason := _why_banned(user):
        raise NotAllowed(reason)


def _why_banned(user: User) -> str:
    bans = Sanction.objects.in_force().filter(subject=user, kind__in=SILENCING)
    ban = bans.order_by(F("expires_at").desc(nulls_first=True), "-given_at").first()
    if ban is None:
        return ""
    if ban.expires_at:
        until = TimeFormatter().values(ban.expires_at)["local_time"]
        refusal = _("You are banned from posting until %(until)s.") % {"until": until}
    else:
        refusal = _("You are banned from posting.")
    rest = _(
        "You can still vote and write in the rooms of your games, and appeal on your record. The reason: %(reason)s"
    )
    return f"{refusal} {rest % {'reason': ban.reason}}"
