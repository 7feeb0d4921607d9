"""Writes a quote that holds all of the quoted text, whatever its tags and whatever its author's name."""

import re

from forum.markup.letters import clean_text
from forum.markup.parser import Parser


def quote(name: str, post_id: object, source: str) -> str:
    """Returns BBCode that quotes a post and links back to it. Quotes within its quotes are left out."""
    parsed = Parser(source)
    cuts = [(start, end, "…") for start, end in parsed.inner_quotes]
    # A closing tag too many would end our quote early and make the rest, a vote perhaps, the quoter's own.
    cuts += [(start, end, f"({parsed.source[start + 1 : end - 1]})") for start, end in parsed.stray_closers]
    pieces, position = [], 0
    for start, end, replacement in sorted(cuts):
        if start >= position:
            # The line break keeps the text on both sides from joining into a new tag.
            pieces += [parsed.source[position:start], replacement, "\n"]
            position = end
    body = "".join([*pieces, parsed.source[position:]]).strip()
    closers = "".join(f"\n[/{tag}]" for tag in parsed.left_open)
    author = re.sub(r'["\\]', r"\\\g<0>", " ".join(clean_text(name).split())[:150])
    return f'[quote="{author}" post={post_id}]\n{body}{closers}\n[/quote]\n'
