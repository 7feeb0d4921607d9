"""Renders a thread's posts for one reader, by filling in `forum/thread/post.html`."""

import re
from collections import Counter
from collections.abc import Sequence

from django.utils.safestring import SafeString

from forum import blocks, names
from forum.access import Reader
from forum.actions.posting import why_closed
from forum.models import Post, Thread
from forum.pages.fragments import filled
from forum.pages.parts import TimeFormatter, avatar_values
from forum.policy import ThreadPage
from forum.times import with_local_times

LABELLED_CODE = re.compile(r"(?P<line>.+): (?P<code>[0-9a-f]{64})")


class PostRenderer:
    """Renders the posts of one page. It remembers whose signature it has shown, so use it once."""

    def __init__(self, user: Reader, thread: Thread, page: ThreadPage) -> None:
        self.user = user
        self.account_id = user.pk
        self.thread = thread
        self.page = page
        self.may_write = user.is_authenticated and not why_closed(thread, user)
        self.blocked = blocks.blocked_in(thread, user)
        self.times = TimeFormatter()
        self.signed: set[str] = set()

    def render(self, posts: Sequence[Post], *, first_unread: int = 0, continued: bool = False) -> SafeString:
        """Renders posts and dividers. `continued` posts go below others, and need no reminder of their section."""
        parts = []
        section = -1
        unwanted = blocks.unwanted_reactions(self.user, self.thread, posts)
        for post in posts:
            if post.section != section and post.section:
                starts_here = self.thread.sections[post.section - 1]["first"] == post.number
                if starts_here or not continued:
                    parts.append(self._divider(post.section, starts_here=starts_here))
            section = post.section
            if post.number == first_unread:
                parts.append(filled("forum/thread/unread_line.html", {}))
            parts.append(self._post(post, Counter(each.emoji for each in unwanted if each.post_id == post.pk)))
        return SafeString("".join(parts))

    def _divider(self, number: int, *, starts_here: bool) -> SafeString:
        section = self.thread.sections[number - 1]
        return filled(
            "forum/thread/divider.html",
            {"number": str(number), "title": section["title"]},
            time_of_day="night" if section["night"] else "day",
            starts_here=starts_here,
        )

    def _post(self, post: Post, unwanted: Counter[str]) -> SafeString:
        author = names.as_shown(post.author) if post.hidden else post.author
        if author.account_id in self.blocked:
            return filled("forum/thread/blocked_post.html", {"post_id": post.pk, "author": str(author)})
        own = self.account_id is not None and author.account_id == self.account_id
        may_quote = self.may_write and not post.hidden and post.style != Post.Style.NOTICE
        may_react = may_quote and self.page.reactions
        language = self.page.language
        values = {
            "thread_id": self.thread.pk,
            "post_id": post.pk,
            "number": str(post.number),
            "author_id": author.pk,
            "author": str(author),
            "mark": self.page.author_marks.get(author.pk, ""),
            "body": SafeString(post.html if post.style == Post.Style.PLAIN else with_local_times(post.html, language)),
            "fact_items": _fact_items(post, language),
            "note": self.page.post_notes.get(post.pk, ""),
            "reactions": _reactions(post, unwanted, may_react=may_react),
            "signature": self._signature(post),
            **avatar_values(author),
            **self.times.values(post.created_at),
        }
        return filled(
            "forum/thread/post.html",
            values,
            style=str(post.style),
            hidden=post.hidden,
            edited=post.edited_at is not None,
            has_profile=author.has_profile,
            own=own,
            bookmarked=bool(getattr(post, "bookmarked", False)),
            signed_in=self.account_id is not None,
            may_quote=may_quote,
            may_react=may_react,
            may_edit=may_quote and own and self.page.editable,
            links=tuple(
                (link.route, str(link.label))
                for link in self.page.post_links
                if (link.on_own or not own) and (link.on_hidden if post.hidden else link.on_visible)
            ),
        )

    def _signature(self, post: Post) -> str:
        """Returns the author's signature for the first of that author's ordinary posts on the page."""
        author = post.author
        if not author.signature_html or author.pk in self.signed or not author.has_profile:
            return ""
        if post.style != Post.Style.PLAIN or post.hidden or self.thread.kind != Thread.Kind.TOPIC:
            return ""
        self.signed.add(author.pk)
        return SafeString(author.signature_html)


def _fact_items(post: Post, language: str) -> str:
    if not post.facts:
        return ""
    return SafeString("".join(map(_fact_item, with_local_times(post.facts, language).split("\n"))))


def _fact_item(line: str) -> str:
    """Folds a long code away under its label: it is there to be copied, not read."""
    coded = LABELLED_CODE.fullmatch(line)
    return filled("forum/thread/fact.html", coded.groupdict() if coded else {"line": line})


def _reactions(post: Post, unwanted: Counter[str], *, may_react: bool) -> str:
    if not post.reaction_counts or post.hidden:
        return ""
    parts, own = post.reaction_counts.split(), getattr(post, "own_reaction", None)
    counts = Counter(dict(zip(parts[::2], map(int, parts[1::2]), strict=True))) - unwanted
    buttons = (
        filled(
            "forum/thread/reaction.html",
            {"post_id": post.pk, "emoji": emoji, "count": str(count)},
            may_react=may_react,
            own=emoji == own,
        )
        for emoji, count in counts.items()
    )
    return SafeString("".join(buttons))
