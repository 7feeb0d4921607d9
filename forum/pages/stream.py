"""A run of posts as HTML. A template loop over the same posts took longer than the rest of the page together."""

from collections.abc import Sequence
from functools import cache
from html import escape

from django.utils import translation
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from forum.access import Reader
from forum.models import Persona, Post, Thread
from forum.pages.parts import Clock, address, avatar, icon
from forum.policy import ThreadPage


@cache
def _labels(language: str) -> dict[str, str]:
    labels = {
        "new": _("New since your last visit"),
        "hidden": _("This post was hidden by a moderator."),
        "facts": _("The facts"),
        "edited": _("edited"),
        "quote": _("Quote"),
        "collect": _("Add to a multi-quote"),
        "more": _("More"),
        "by": _("Only this person's posts"),
        "link": _("Link to this post"),
        "edit": _("Edit"),
        "mark": _("Bookmark"),
        "unmark": _("Remove the bookmark"),
    }
    return {key: escape(label) for key, label in labels.items()}


class Stream:
    def __init__(self, user: Reader, thread: Thread, page: ThreadPage) -> None:
        self.account_id = user.pk
        self.thread = thread
        self.page = page
        self.may_write = user.is_authenticated and not thread.locked and not thread.is_opened_room
        self.labels = _labels(translation.get_language())
        self.clock = Clock()
        self.links = [(link, escape(str(link.label))) for link in page.post_links]
        self.signed: set[str] = set()

    def html(self, posts: Sequence[Post], *, first_unread: int = 0, continued: bool = False) -> SafeString:
        """`continued` posts are added below others, so they need no reminder of the section that they are in."""
        parts = []
        section = -1
        for post in posts:
            if post.section != section and post.section:
                starts_here = self.thread.sections[post.section - 1]["first"] == post.number
                if starts_here or not continued:
                    parts.append(self._divider(post.section, starts_here=starts_here))
            section = post.section
            if post.number == first_unread:
                parts.append(f'<p class="unread-line">{self.labels["new"]}</p>')
            parts.append(self._post(post))
        return SafeString("".join(parts))

    def _divider(self, number: int, *, starts_here: bool) -> str:
        section = self.thread.sections[number - 1]
        time = "night" if section["night"] else "day"
        look = f"divider-{time}" if starts_here else "divider-continued"
        return f'<h2 class="divider {look}" id="section-{number}">{icon(time)}{escape(section["title"])}</h2>'

    def _post(self, post: Post) -> str:
        author, labels = post.author, self.labels
        own = self.account_id is not None and author.account_id == self.account_id
        link = address("forum:post", post.pk)
        mark = self.page.author_marks.get(author.pk)
        badge = f'<span class="badge">{escape(str(mark))}</span>' if mark else ""
        history = ""
        if post.edited_at and not post.hidden:
            history = f' · <a href="{address("forum:history", post.pk)}">{labels["edited"]}</a>'
        bookmarked = getattr(post, "bookmarked", False)
        return (
            f'<article class="post post-{post.style}{" own" if own else ""}" id="post-{post.pk}" data-post="{post.pk}">'
            f'<header>{avatar(author)}<div class="post-byline">'
            f'<span class="post-who">{self._name(author)}{badge}</span>'
            f'<span class="post-when"><a href="{link}">{self.clock(post.created_at)} · #{post.number}</a>{history}'
            f"{icon('bookmark') if bookmarked else ''}</span></div>"
            f"{self._actions(post, link, own=own, bookmarked=bookmarked)}</header>{self._body(post)}</article>"
        )

    def _name(self, author: Persona) -> str:
        name = escape(str(author))
        if author.has_profile:
            return f'<a class="post-author" href="{address("forum:persona", author.pk)}">{name}</a>'
        return f'<span class="post-author">{name}</span>'

    def _body(self, post: Post) -> str:
        if post.hidden:
            html = f'<p class="post-hidden">{self.labels["hidden"]}</p>'
        else:
            html = f'<div class="bb">{post.html}</div>' if post.html else ""
        if post.facts:
            lines = "".join(f"<li>{escape(line)}</li>" for line in post.facts.split("\n"))
            heading = f'<p class="eyebrow">{self.labels["facts"]}</p>' if post.style == Post.Style.STORY else ""
            html += f'<div class="post-facts">{heading}<ul>{lines}</ul></div>'
        if note := self.page.post_notes.get(post.pk):
            html += f'<div class="post-note">{conditional_escape(note)}</div>'
        author = post.author
        if author.signature_html and author.pk not in self.signed and self._takes_signature(post):
            self.signed.add(author.pk)
            html += f'<div class="bb post-signature">{author.signature_html}</div>'
        return html

    def _takes_signature(self, post: Post) -> bool:
        plain = post.style == Post.Style.PLAIN and not post.hidden
        return plain and post.author.has_profile and self.thread.kind == Thread.Kind.TOPIC

    def _actions(self, post: Post, link: str, *, own: bool, bookmarked: bool) -> str:
        labels, thread_id = self.labels, self.thread.pk
        quick = ""
        entries = [
            f'<a href="{address("forum:thread_by", thread_id)}?author={post.author_id}">{labels["by"]}</a>',
            f'<a href="{link}">{labels["link"]}</a>',
        ]
        if self.account_id is not None:
            entries.append(
                f'<button form="marking" formaction="{address("forum:bookmark", post.pk)}" name="marked" '
                f'value="{"" if bookmarked else "1"}">{labels["unmark" if bookmarked else "mark"]}</button>'
            )
        if self.may_write and not post.hidden and post.style != Post.Style.NOTICE:
            quick = (
                f'<a class="post-action" href="{address("forum:reply", thread_id)}?quote={post.pk}" data-quote '
                f'title="{labels["quote"]}" aria-label="{labels["quote"]} #{post.number}">{icon("quote")}</a>'
                f'<label class="post-action" title="{labels["collect"]}"><input type="checkbox" form="quoting" '
                f'name="quote" value="{post.pk}" aria-label="{labels["collect"]} #{post.number}">{icon("plus")}</label>'
            )
            if own and self.page.editable:
                entries.append(f'<a href="{address("forum:edit", post.pk)}">{labels["edit"]}</a>')
        entries += [
            f'<a href="{address(extra.route, post.pk)}">{label}</a>'
            for extra, label in self.links
            if (extra.on_own or not own) and (extra.on_hidden if post.hidden else extra.on_visible)
        ]
        return (
            f'{quick}<details class="menu"><summary class="post-action" aria-label="{labels["more"]} #{post.number}">'
            f"{icon('more')}</summary><div>{''.join(entries)}</div></details>"
        )
