"""The patterns by which the parser finds tags, pasted addresses and the marks that chat programs use."""

import re

_SWITCH = r"[bius*]|strike|del|hr|center|centre|ul|ol|li"
_NAME = r"colou?r|size|font|url|img|code|spoiler|list|table|t[rdh]"
# Brackets belong to an address where they are no tag, or name a field: "?page[size]=5".
_KEY = r"\[[\w.,:-]{0,40}+\]"
_FIELD = rf"(?:{_KEY}){{1,5}}(?==)"
_BRACKETS = rf"{_FIELD}|(?!\[(?:{_SWITCH}|{_NAME}|quote)[\]:]){_KEY}"

# Every repetition is bounded or ends at the next bracket, which keeps the search linear.
TOKEN = re.compile(
    rf"""(?=[\[*|hw]) (?:
    \[ [ ]? (?P<closing>[/\\])? [ ]? (?:
        (?P<quote>quote) (?P<author>
            [ ]?=[ ]? "(?:[^"\\\n]|\\.){{0,200}}+" (?:[ ][^\[\]\n]{{0,200}}+)?
          | [ =] (?:[^\[\]\n]|\[[^\[\]\n/]{{0,30}}+\]){{0,300}}+ )?
      | (?P<bare>{_SWITCH}) [ ]?
      | (?P<name>{_NAME}) (?P<value>[ =:](?:[^\[\]\n]|{_FIELD}){{0,2000}}+)?
    ) \]
    | (?P<mark>\*\*\*?|\|\|)
    | (?P<link>(?u:(?<![\w@])(?<!\w\.))(?:https?://|www\.)(?:(?u:[^\s<>"\[\]])|{_BRACKETS}){{1,4000}}+)
    )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
CODE_END = re.compile(r"\[[/\\]code\]", re.IGNORECASE | re.ASCII)
ADDRESS_AND_END = re.compile(rf"((?:[^\[\]]|{_BRACKETS})*+)\[[/\\](url|img)\]", re.IGNORECASE | re.ASCII)
_BLOCK_TAG = r"\[ ?[/\\]? ?(?:quote|spoiler|code|list|[uo]l|cent(?:er|re)|table|t[rdh])\b"
_NEXT_STARS = re.compile(rf"\*\*\*?|{_BLOCK_TAG}", re.IGNORECASE)
_NEXT_BARS = re.compile(rf"\|\||{_BLOCK_TAG}", re.IGNORECASE)
_SENTENCE_END = ".,;:!?'‘’„“”«»…"


def closing_mark(source: str, mark: re.Match[str]) -> int | None:
    """Returns where the ** or || stands that closes this one, in the same block. Without one a mark is just text."""
    start, end = mark.span()
    closer = (_NEXT_BARS if mark[0] == "||" else _NEXT_STARS).search(source, end)
    if closer is None or closer[0] != mark[0] or not (inside := source[end : closer.start()]).strip():
        return None
    if mark[0] != "||" and (inside != inside.strip() or source[start - 1 : start].isalnum()):
        return None  # As in "2 ** 3 ** 4" and "f**k this s**t".
    return closer.start()


def without_punctuation(link: str) -> str:
    """Returns the link without the end of its sentence. A bracket stays for each one that the link opened."""
    bare = link.rstrip(_SENTENCE_END + ")")
    end = len(bare)
    for _bracket in range(bare.count("(") - bare.count(")")):
        end = link.find(")", end) + 1 or end
    return link[:end]
