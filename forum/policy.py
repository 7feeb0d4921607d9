"""How other apps govern the forum without the forum knowing them. `FORUM_POLICIES` lists the classes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

if TYPE_CHECKING:
    from forum.markup import Document
    from forum.models import Persona, Post, Thread
    from werewolf.accounts.models import User


class NotAllowed(Exception):
    """Something may not be done. The message says why, in the active language, to the person who tried."""


@dataclass
class PostAttempt:
    """A post on its way in. In `check_post` a policy may change `author` and every field that has a default."""

    user: User
    thread: Thread
    author: Persona
    source: str
    document: Document
    arrived_at: datetime
    fields: Mapping[str, str]  # What a policy added to the form through `ThreadPage.composer`.
    is_vote: bool = False  # Its blue or red text is marked as counted.
    spares_rate: bool = False  # A first vote is never refused for posting too fast.
    style: str = "plain"  # One of `Post.Style`.
    facts: Sequence[str] = ()  # Lines of plain text that stay under the post, such as how it was counted.
    quiet: bool = False  # Nobody is notified.
    read_by: Sequence[Persona] = ()  # For them it is no news: it does not make the thread unread.
    carried: dict[str, object] = field(default_factory=dict)  # From a policy's `check_post` to its `posted`.


@dataclass(frozen=True)
class PostLink:
    """An entry in the menu of each post. The route takes `post_id`, and is reversed once for the whole page."""

    label: str
    route: str
    on_own: bool = True  # Also on the reader's own posts.
    on_visible: bool = True
    on_hidden: bool = False


@dataclass
class ThreadPage:
    """What policies add to a thread's page. All texts but `closed` and `author_marks` are safe HTML."""

    banner: str = ""  # Replaces the page's heading, at full width.
    panel: str = ""  # Beside the posts on a desktop, above them on a phone.
    before_composer: str = ""  # Between the posts and the reply form. Never replaced while the page is open.
    composer: str = ""  # Inside the reply form, above the text. Replaced live only while nothing is typed.
    closed: str = ""  # Why this reader cannot post now; he can still write a draft.
    closed_for_good: bool = False  # Then a draft is of no use either.
    author_marks: dict[str, str] = field(default_factory=dict)  # By persona id: "dead", "leader".
    post_notes: dict[str, str] = field(default_factory=dict)  # By post id, shown under the post.
    post_links: list[PostLink] = field(default_factory=list)
    editable: bool = True  # False takes "Edit" out of the menus; `check_edit` still decides.


class Policy:
    """Every method may be left as it is. A `check_` method raises `NotAllowed`, or returns to allow."""

    def check_post(self, attempt: PostAttempt) -> None:
        """Runs in the post's transaction before the thread is locked, so a policy can take its own lock first."""

    def posted(self, attempt: PostAttempt, post: Post) -> None:
        """Runs in the same transaction, so what it writes commits with the post or not at all."""

    def refused(self, attempt: PostAttempt, refusal: NotAllowed) -> None:
        """Runs after the post's transaction was rolled back, so what it writes stays."""

    def preview(self, attempt: PostAttempt) -> str:
        """Says how the post would count, and writes nothing. It may set `is_vote`."""
        return ""

    def check_edit(self, user: User, post: Post, document: Document) -> None: ...

    def check_new_thread(self, user: User) -> None:
        """Before a topic is started on a board."""

    def check_conversation(self, sender: User, others: Sequence[User]) -> None:
        """Before a conversation is started or joined, and before each message in it."""

    def check_profile_change(self, user: User) -> None:
        """Before a name or a signature changes."""

    def check_arranging(self, user: User, thread: Thread, change: str) -> None:
        """Before a moderator's "pin", "unpin", "lock", "unlock" or "move"."""

    def arranged(self, user: User, thread: Thread, change: str) -> None:
        """After it, in the same transaction."""

    def profile(self, request: HttpRequest, persona: Persona) -> str:
        """Safe HTML for the profile page of an account's own persona."""
        return ""

    def extend_page(self, request: HttpRequest, thread: Thread, posts: Sequence[Post], page: ThreadPage) -> None:
        """Adds to `page`, for a reader who may read the thread. Each post comes with its author."""


@cache
def policies() -> tuple[Policy, ...]:
    return tuple(import_string(path)() for path in settings.FORUM_POLICIES)
