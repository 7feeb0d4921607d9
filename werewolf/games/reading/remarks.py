"""Reads whether a post is a bookmark, and whether a message is an excuse."""

import re
from functools import cache

from werewolf.games.reading.grammar import LANGUAGES, word_lists
from werewolf.games.reading.tokens import own_text, tokenize

_MORE_THAN_WORDS = re.compile(r"\[(?!/?(?:[biu]|center|(?:colou?r|size)(?:=#?\w+)?)\])|://|www\.", re.IGNORECASE)
_SENTENCE = re.compile(r"[^.!?\n]+[.!?\n]?")


def is_bookmark(text: str) -> bool:
    """Whether a post is nothing but "tvp" or the like, and so cannot carry a hint to the players."""
    if len(text) > 200 or _MORE_THAN_WORDS.search(text):
        return False
    rest, count = _pattern("bookmark").subn("", _words(own_text(text)))
    return bool(count) and not _pattern("around_a_bookmark").sub("", rest).strip()


def is_excuse(text: str) -> bool:
    """Whether the writer apologises for being away or for a missed vote, or announces that he will be away."""
    words = _words(" ".join(each for each in _SENTENCE.findall(own_text(text)) if not each.endswith("?")))
    is_sorry = _pattern("sorry").search(words) and _pattern("lapse").search(words)
    return bool(is_sorry or _pattern("absent").search(words))


def _words(text: str) -> str:
    return " ".join(token.word for token in tokenize(text)).strip()


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """A list of patterns from all languages, in which `~ ` stands for up to three words and `*` for a word's end."""
    listed = ";".join(word_lists(language)["patterns"][name] for language in LANGUAGES)
    either = "|".join(entry.strip() for entry in re.split("[;\n]", listed) if entry.strip())
    return re.compile(r"\b(?:{})\b".format(either.replace("*", r"\w{0,12}").replace("~ ", r"(?:\w+ ){0,3}")))
