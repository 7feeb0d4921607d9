"""The patterns by which the parser finds tags, pasted addresses and the marks that chat programs use."""

import re

_SWITCH = r"[bius*]|strike|del|hr|center|centre|ul|ol|li"
_NAME = r"colou?r|size|font|url|img|code|spoiler|list|table|t[rdh]"
# Brackets belong to an address where they are no tag, or name a field: "?page[size]=5".
_KEY = r"\[[\w.,:-]{0,40}+\]"
_FIELD = rf"(?:{_KEY}){{1,5}}(?==)"
_BRACKETS = rf"{_FIELD}|(?!\[(?:{_SWITCH}|{_NAME}|quote)[\]:]){_KEY}"
_BLOCK_TAG = r"\[[ ]?[/\\]?[ ]?(?:quote|spoiler|code|list|[uo]l|cent(?:er|re)|table|t[rdh])\b"
_TILDES = r"(?<!~)~{2,3}(?!~)"  # More of them are a line.
# A Markdown table: a line of headings, a line of dashes, and the rows.
_ROW = rf"\|(?!\|)(?:(?!{_BLOCK_TAG})[^\n]){{1,2000}}+"
_PIPE_TABLE = rf"(?<![^\n]){_ROW}\n\|(?:[ :]*+-++[ :]*+\|?)++[ ]*+(?:\n{_ROW})++"

# Every repetition is bounded or ends at the next bracket, which keeps the search linear.
TOKEN = re.compile(
    rf"""(?=[\[*|~hw]) (?:
    \[ [ ]? (?P<closing>[/\\])? [ ]? (?:
        (?P<quote>quote) (?P<author>
            [ ]?=[ ]? "(?:[^"\\\n]|\\.){{0,200}}+" (?:[ ][^\[\]\n]{{0,200}}+)?
          | [ =] (?:[^\[\]\n]|\[[^\[\]\n/]{{0,30}}+\]){{0,300}}+ )?
      | (?P<bare>{_SWITCH}) [ ]?
      | (?P<name>{_NAME}) (?P<value>[ =:](?:[^\[\]\n]|{_FIELD}){{0,2000}}+)?
    ) \]
    | (?P<mark>\*\*\*?|\|\||{_TILDES})
    | (?P<pipes>{_PIPE_TABLE})
    | (?P<link>(?u:(?<![\w@])(?<!\w\.))(?:https?://|www\.)(?:(?u:[^\s<>"\[\]])|{_BRACKETS}){{1,4000}}+)
    )""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
CODE_END = re.compile(r"\[[/\\]code\]", re.IGNORECASE | re.ASCII)
ADDRESS_AND_END = re.compile(rf"((?:[^\[\]]|{_BRACKETS})*+)\[[/\\](url|img)\]", re.IGNORECASE | re.ASCII)
_NEXT_MARK = {
    sign: re.compile(rf"(?=[\[*|~])(?:{mark}|{_BLOCK_TAG}|{_PIPE_TABLE})", re.IGNORECASE)
    for sign, mark in (("*", r"\*\*\*?"), ("|", r"\|\|"), ("~", _TILDES))
}
_CELL_BORDER = re.compile(r"(?<!\|)\|(?!\|)")
_SENTENCE_END = ".,;:!?'‘’„“”«»…"


def closing_mark(source: str, mark: re.Match[str]) -> int | None:
    """Returns where the **, || or ~~ stands that closes this one, in the same block. Without one it is just text."""
    (start, end), sign = mark.span(), mark[0][0]
    closer = _NEXT_MARK[sign].search(source, end)
    if closer is None or closer[0] != mark[0] or not (inside := source[end : closer.start()]).strip():
        return None
    before = source[start - 1 : start]
    if sign == "*" and (inside != inside.strip() or before.isalnum()):
        return None  # As in "2 ** 3 ** 4" and "f**k this s**t".
    if sign == "~" and (before == "@" or (inside[0].isspace() and (before.isalnum() or "\n" in inside))):
        return None  # As in "@~~Luna~~", "hello~~ and bye~~" and lines of tildes.
    return closer.start()


def table_in_tags(pipes: str) -> str:
    """Returns a Markdown table as BBCode."""
    head, _dashes, *rows = (_CELL_BORDER.split(line.rstrip().removeprefix("|")) for line in pipes.split("\n"))
    lines = [
        "[tr]" + "".join(tag + cell for cell in (cells if cells[-1] else cells[:-1]))
        for tag, cells in [("[th]", head), *(("[td]", row) for row in rows)]
    ]
    return "\n".join(["[table]", *lines, "[/table]"])


def uncovered(source: str) -> str:
    """Returns the text as it would be without its spoilers' marks and tags."""
    if "||" not in source and "spoiler" not in source.lower():
        return source
    return TOKEN.sub(
        lambda token: "" if token[0] == "||" else "\n" if (token["name"] or "").lower() == "spoiler" else token[0],
        source,
    )


def without_punctuation(link: str) -> str:
    """Returns the link without the end of its sentence. A bracket stays for each one that the link opened."""
    bare = link.rstrip(_SENTENCE_END + ")")
    end = len(bare)
    for _bracket in range(bare.count("(") - bare.count(")")):
        end = link.find(")", end) + 1 or end
    return link[:end]
