"""Defines the hooks by which other apps govern the forum. `FORUM_POLICIES` lists the classes that implement them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING, Protocol

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from forum.markup import Document
    from forum.models import Persona, Post, Thread
    from forum.users import User


class NotAllowed(Exception):
    """Refuses an action. The message says why, in the active language, to the person who tried."""


@dataclass(frozen=True)
class PostAttempt:
    """A post that someone has sent, before any policy has judged it."""

    user: User
    thread: Thread
    author: Persona
    source: str
    document: Document
    arrived_at: datetime
    fields: Mapping[str, str]  # What a policy added to the form through `ThreadPage.composer`.


class AfterPost(Protocol):
    """A step that writes what belongs with a post. It commits with the post or not at all."""

    def run(self, post: Post) -> None: ...


@dataclass(frozen=True)
class PostDecision:
    """Says how an allowed post is stored, and what is written with it. The default is an ordinary post."""

    author: Persona | None = None  # Replaces the attempt's author, as an alias does.
    is_vote: bool = False  # Its blue or red text is marked as counted.
    spares_rate: bool = False  # A first vote is never refused for posting too fast.
    facts: Sequence[str] = ()  # Lines of plain text that stay under the post, such as how it was counted.
    receipt: str = ""  # The same for the writer alone, in the active language.
    quiet: bool = False  # Nobody is notified.
    read_by: Sequence[Persona] = ()  # For them it is no news: it does not make the thread unread.
    after_post: Sequence[AfterPost] = ()

    def merged_with(self, later: PostDecision) -> PostDecision:
        return PostDecision(
            author=later.author or self.author,
            is_vote=self.is_vote or later.is_vote,
            spares_rate=self.spares_rate or later.spares_rate,
            facts=(*self.facts, *later.facts),
            receipt=self.receipt or later.receipt,
            quiet=self.quiet or later.quiet,
            read_by=(*self.read_by, *later.read_by),
            after_post=(*self.after_post, *later.after_post),
        )


@dataclass(frozen=True)
class PostPreview:
    """Tells a writer how a post would count."""

    text: str
    is_vote: bool = False


@dataclass(frozen=True)
class PostLink:
    """An entry in the menu of each post. The route takes `post_id`."""

    label: str
    route: str
    on_own: bool = True  # Also on the reader's own posts.
    on_visible: bool = True
    on_hidden: bool = False


@dataclass(frozen=True)
class ThreadPage:
    """What a policy adds to a thread's page. HTML comes as lists of rendered templates, never as joined strings."""

    banner: Sequence[SafeString] = ()  # Replaces the page's heading, at full width.
    panel: Sequence[SafeString] = ()  # Beside the posts on a desktop, above them on a phone.
    # A bar that stays on a phone's screen. With one, the panel is a sheet there, which a link to #sheet opens.
    status: Sequence[SafeString] = ()
    before_posts: Sequence[SafeString] = ()  # Replaced live.
    before_composer: Sequence[SafeString] = ()  # Above the reply form. Replaced live.
    composer: Sequence[SafeString] = ()  # Inside the reply form. Replaced live only while nothing is typed.
    hint: str = ""  # In the reply form, unless a refusal has just said the same.
    closed: str = ""  # Why this reader cannot post now. A draft can still be written.
    closed_for_good: bool = False  # Then a draft is of no use either.
    author_marks: Mapping[str, str] = field(default_factory=dict)  # By persona id: "dead", "leader".
    post_notes: Mapping[str, SafeString] = field(default_factory=dict)  # By post id, shown under the post.
    post_links: Sequence[PostLink] = ()
    editable: bool = True  # False takes "Edit" out of the menus; `check_edit` still decides.
    description: str = ""  # For a link's preview, so nothing but what a visitor may read.
    reactions: bool = True  # False takes "React" out of the menus; `check_reaction` still decides.
    language: str = ""  # Of the site's own posts here, for the dates in them. Without one, the reader's.
    audience: str = ""  # Says who can read a private thread, in place of its members' names.
    way_back: tuple[str, str] | None = None  # A label and an address, in place of the board or the inbox.
    uncounted_owner: str = ""  # On this page the header's counts leave out the threads with this `owner`.

    def __post_init__(self) -> None:
        parts = (*self.banner, *self.panel, *self.status, *self.before_posts, *self.before_composer, *self.composer)
        if not all(isinstance(part, SafeString) for part in (*parts, *self.post_notes.values())):
            raise TypeError("A ThreadPage takes its HTML as lists of rendered templates")

    def merged_with(self, later: ThreadPage) -> ThreadPage:
        """Puts a later policy's parts after these. Its mark on an author comes first: "bot, dead"."""
        marks = dict(self.author_marks)
        for author, mark in later.author_marks.items():
            marks[author] = f"{mark}, {marks[author]}" if author in marks else mark
        return ThreadPage(
            banner=(*self.banner, *later.banner),
            panel=(*self.panel, *later.panel),
            status=(*self.status, *later.status),
            before_posts=(*self.before_posts, *later.before_posts),
            before_composer=(*self.before_composer, *later.before_composer),
            composer=(*self.composer, *later.composer),
            hint=self.hint or later.hint,
            closed=self.closed or later.closed,
            closed_for_good=self.closed_for_good or later.closed_for_good,
            description=self.description or later.description,
            author_marks=marks,
            post_notes={**self.post_notes, **later.post_notes},
            post_links=(*self.post_links, *later.post_links),
            editable=self.editable and later.editable,
            reactions=self.reactions and later.reactions,
            language=self.language or later.language,
            audience=self.audience or later.audience,
            way_back=self.way_back or later.way_back,
            uncounted_owner=self.uncounted_owner or later.uncounted_owner,
        )


class Policy:
    """Allows everything and adds nothing, until a subclass overrides a hook. To refuse, raise `NotAllowed`."""

    def check_post(self, attempt: PostAttempt) -> PostDecision:
        """Decides on a post, and writes nothing.

        It runs in the post's transaction before the thread is locked, so a policy can take its own lock first.
        """
        return PostDecision()

    def check_decision(self, attempt: PostAttempt, decision: PostDecision) -> None:
        """Refuses a post for what all policies together made of it, such as its author or its being no vote."""

    def refused(self, attempt: PostAttempt, refusal: NotAllowed) -> None:
        """Runs after the post's transaction was rolled back, so what it writes stays."""

    def preview(self, attempt: PostAttempt) -> PostPreview | None:
        """Says how the post would count, and writes nothing."""
        return None

    def check_edit(self, user: User, post: Post, document: Document) -> None: ...

    def check_reaction(self, user: User, post: Post) -> Persona | None:
        """Runs before a reaction is given or taken back, like `check_post`. It may return an alias to react under."""
        return None

    def check_new_thread(self, user: User) -> None:
        """Runs before a topic is started on a board."""

    def check_conversation(self, sender: User, others: Sequence[User]) -> None:
        """Runs before a conversation is started or joined, and before each message in it."""

    def check_profile_change(self, user: User) -> None:
        """Runs before a name or a signature changes."""

    def check_name_change(self, user: User) -> None:
        """Runs before a name changes, after `check_profile_change`."""

    def check_arranging(self, user: User, thread: Thread, change: str) -> None:
        """Runs before a moderator's "pin", "unpin", "lock", "unlock", "move" or "rename"."""

    def arranged(self, user: User, thread: Thread, change: str, detail: str) -> None:
        """Runs after such a change, in the same transaction. `detail` names both boards, or the old title."""

    def arranging_links(self, thread: Thread) -> Sequence[tuple[str, str]]:
        """Returns the label and the address of each further thing that a moderator can do to a topic."""
        return ()

    def writing_ban(self, user: User) -> str:
        """Says why this person cannot start a topic or a conversation, before he writes one."""
        return ""

    def profile(self, request: HttpRequest, persona: Persona) -> str:
        """Returns rendered HTML for the profile page of an account's own persona."""
        return ""

    def extend_page(self, request: HttpRequest, thread: Thread, posts: Sequence[Post]) -> ThreadPage:
        """Returns what to add to the page, for a reader who may read the thread. Each post comes with its author."""
        return ThreadPage()


@cache
def policies() -> tuple[Policy, ...]:
    return tuple(import_string(path)() for path in settings.FORUM_POLICIES)
