"""The posts of one page, each with its author and whether the reader has bookmarked it, in one query."""

from collections.abc import Sequence

from forum.access import Reader
from forum.models import Persona, Post, Thread

POSTS = """
SELECT p.*, a.account_id, a.name, a.kind, a.avatar_id, a.signature_html,
       EXISTS (SELECT 1 FROM forum_bookmark b WHERE b.post_id = p.id AND b.account_id = %s) AS bookmarked
  FROM forum_post p JOIN forum_persona a ON a.id = p.author_id
 WHERE p.thread_id = %s AND p.number {} ORDER BY p.number
"""
AUTHOR = ("account_id", "name", "kind", "avatar_id", "signature_html")


def posts_between(user: Reader, thread: Thread, first: int, last: int) -> list[Post]:
    return _posts(user, thread, "BETWEEN %s AND %s", [first, last])


def posts_numbered(user: Reader, thread: Thread, numbers: Sequence[int]) -> list[Post]:
    return _posts(user, thread, f"IN ({', '.join(['%s'] * len(numbers))})", numbers) if numbers else []


def _posts(user: Reader, thread: Thread, condition: str, numbers: Sequence[int]) -> list[Post]:
    posts = list(Post.objects.raw(POSTS.format(condition), [user.pk, thread.pk, *numbers]))
    authors: dict[str, Persona] = {}
    for post in posts:
        if post.author_id not in authors:
            values = [post.author_id, *(getattr(post, column) for column in AUTHOR)]
            authors[post.author_id] = Persona.from_db(post._state.db, ("id", *AUTHOR), values)
        post._state.fields_cache.update(author=authors[post.author_id], thread=thread)
    return posts
