import re

from forum.markup import fold

WORD = re.compile(r"[^\W_]+")
LONGEST_WORD = 40


def index_words(text: str) -> list[str]:
    """Splits and folds a text into words, so that both databases agree on what a word is."""
    return [word[:LONGEST_WORD] for word in WORD.findall(fold(text))]
