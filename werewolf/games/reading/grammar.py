"""Turns a message into terms: names, and the few words that can make a statement of choice. All else is unknown.

The words stand in `answer_words/`, a file for each language. A list is phrases between commas, where `a/b` is either
word, `a?` may be left out and `#` is a number. Verbs are listed under the cues of the asks that they answer.
Those under `role_verbs` are everyday words, and so are verbs only for somebody who is asked that.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from werewolf.games.reading.player_names import Names, PlayerNames
from werewolf.games.reading.tokens import APOSTROPHES, Token, spellings, tokenize

LANGUAGES = ("en", "nl", "de", "pl")
# Each term has a one-letter mark, so that the shape of a sentence is a string: "ik stem op Bram" is "IVTN".
# N is a name and X an unknown word. Punctuation is one of . ? , : and ", the opening of a quotation.
MARKS = {
    "ordinary": "X",
    "he": "E",
    "filler": "_",
    "please": "p",
    "hello": "h",
    "yes": "y",
    "no": "n",
    "me": "I",
    "modal": "M",
    "me_modal": "IM",
    "my": "Y",
    "to": "T",
    "is": "B",
    "from": "F",
    "change_from": "IVF",
    "not": "!",
    "and": "&",
    "or": "|",
    "but": ";",
    "so": ">",
    "because": "b",
    "if": "i",
    "hedge": "m",
    "correction": "c",
    "never_mind": "j",
    "withdraw": "U",
    "unvote": "UV",
    "nobody": "0",
    "myself": "S",
    "after": "A",
    "between": "w",
    "goodbye": "hg",
    "to_or_particle": "t",
}
VERB_MARKS = {"hints": "H", "verdicts": "D", "loose_verbs": "L", "infinitives": "G", "verbs": "V", "my_verbs": "IV"}
MOST_GUESSED = 1000  # In a message of more words than this, only whole names are looked for.
Phrase = tuple[str, ...]
Labels = tuple[tuple[str, str], ...]  # What the site calls an ask, and the cue that this stands for.
_POSSESSIVE = re.compile(f"[{APOSTROPHES}]s$")


class Term(NamedTuple):
    mark: str
    cues: frozenset[str] = frozenset()  # A verb answers only an ask with one of these; without any, it answers all.
    names: Names = ()  # Everyone whom a name may mean; none for "nobody".
    cards: tuple[int, ...] = ()
    is_exact: bool = False


class Grammar:
    def __init__(self, language: str, labels: Labels, with_cards: bool) -> None:
        lists = word_lists(language)
        self.terms: dict[Phrase, Term] = {}
        for kind, mark in MARKS.items():
            self.terms |= dict.fromkeys(_phrases(lists["grammar"].get(kind, "")), Term(mark))
        for kind, mark in VERB_MARKS.items():
            for cues, listed in lists.get(kind, {}).items():
                self.terms |= dict.fromkeys(_phrases(listed), Term(mark, frozenset(cues.split()) - {"any"}))
        for label, cue in labels:
            self._add_label(tuple(token.word for token in tokenize(label)[:-1]), cue)
        for numbers, listed in lists["cards"].items() if with_cards else ():
            cards = tuple(map(int, numbers.split()))
            term = Term("N", cards=cards) if cards else Term("V", frozenset({"peek"}))
            self.terms |= dict.fromkeys(_phrases(f"{listed}, {numbers}" if len(cards) == 1 else listed), term)
        self._beginnings = {phrase[:end] for phrase in self.terms for end in range(1, len(phrase))}

    def _add_label(self, phrase: Phrase, cue: str) -> None:
        known = self.terms.get(phrase)
        if known is None or known.mark == "X":
            self.terms[phrase] = Term("V", frozenset({cue}))
        elif known.cues:
            self.terms[phrase] = known._replace(cues=known.cues | {cue})

    def phrase_at(self, tokens: Sequence[Token], start: int, *, may_skip: bool = True) -> tuple[Term | None, int]:
        """The longest phrase that begins here, and its end. A verb may skip small words: "ga toch maar voor"."""
        found: tuple[Term | None, int] = None, start
        phrase: Phrase = ()
        index = start
        while index < start + 8 and (token := tokens[index]).word:
            if phrase and (phrase not in self._beginnings or token.gap.strip(" \u00a0-")):
                break
            longer = (*phrase, "#" if token.word.isdigit() and (*phrase, "#") in self.terms else token.word)
            if longer in self.terms or longer in self._beginnings:
                phrase, index = longer, index + 1
                if (term := self.terms.get(phrase)) and (len(phrase) == index - start or term.mark in ("V", "D")):
                    found = term, index
                continue
            small, index = self.phrase_at(tokens, index, may_skip=False) if phrase and may_skip else (None, index)
            if small is None or small.mark not in "_pc;":
                break
        return found


grammar = lru_cache(maxsize=128)(Grammar)


def likely_language(tokens: Sequence[Token], hint: str) -> str:
    def familiar(language: str) -> float:
        terms = grammar(language, (), False).terms
        known = (terms.get((token.word,)) for token in tokens[:200])
        return sum(1 + (term.mark in ("V", "IV", "G")) for term in known if term) + (language == hint) / 2

    return max(LANGUAGES, key=familiar)


def terms_of(tokens: Sequence[Token], words: Grammar, players: PlayerNames, sender: str) -> list[Term]:
    terms: list[Term] = []
    start = 0
    while True:
        terms += map(Term, _punctuation(tokens[start].gap, terms[-1].mark if terms else "."))
        if not tokens[start].word:
            return terms
        term, end = words.phrase_at(tokens, start)
        named, name_end = players.spelt_out_at(tokens, start)
        if named and not _is_glued(tokens[name_end]) and _is_name(tokens, start, name_end, end, terms):
            terms.append(Term("N", names=named, is_exact=True))
            start = name_end
        elif term and not (_is_glued(tokens[end]) and end == start + 1):
            is_name = term.mark in "0S"
            names = (sender,) if term.mark == "S" and sender in players.names else ()
            marks = [Term(mark) for mark in term.mark[:-1]] + [term._replace(mark=term.mark[-1])]
            is_nobody = term.mark == "0"
            name = Term("N", names=names, is_exact=is_nobody) if names or is_nobody else Term("X")
            terms += [name] if is_name else marks
            start = end
        else:
            end = _end_of_unknown(tokens, start, words, players)
            terms += _guess(tokens[start:end], players) if len(tokens) <= MOST_GUESSED else [Term("X")]
            start = end


def _is_name(tokens: Sequence[Token], start: int, end: int, phrase_end: int, before: list[Term]) -> bool:
    """Whether a name that is also a word is meant as the name: "I will vote for Will"."""
    if phrase_end != end:
        return phrase_end < end
    previous = before[-1].mark if before else "."
    ends_clause = not tokens[end].word or bool(tokens[end].gap.strip(" "))
    if previous in ".?":
        return len(tokens) == end - start + 1 or (ends_clause and tokens[start].typed.istitle())
    return tokens[start].typed.istitle() or (previous in "T:" and ends_clause)


def _is_glued(token: Token) -> bool:
    """Whether a word is the tail of a name: "Marten_B", "Lena.K"."""
    return bool(token.word) and (token.gap == "_" or (token.gap == "." and len(token.word) == 1))


def _end_of_unknown(tokens: Sequence[Token], start: int, words: Grammar, players: PlayerNames) -> int:
    end = start + 1
    while (token := tokens[end]).word and token.gap in (" ", "_", ".", "-"):
        if not _is_glued(token) and (words.phrase_at(tokens, end)[0] or players.spelt_out_at(tokens, end)[0]):
            break
        end += 1
    return end


def _guess(run: Sequence[Token], players: PlayerNames) -> list[Term]:
    """Unknown words are a name only if all of them together are a short or misspelt one."""
    typed = "".join(token.typed for token in run)
    bare = re.sub(r"\W", "", _POSSESSIVE.sub("", typed))
    if len(run) > 3 or bare.isdigit() or (len(bare) < 3 and not bare.isupper()) or len(bare) < 2:
        return [Term("X")]
    if not (names := players.shortened(bare) or players.misspelt(bare)):
        return [Term("X")]
    of_a_card = [Term("H", frozenset({"inspect", "rob", "swap"}))] if _POSSESSIVE.search(typed) else []
    return [Term("N", names=names), *of_a_card]


def _punctuation(gap: str, previous: str) -> str:
    quote = '"' if re.search(r"(?:^|\s)[\"“„«]\s?$|(?:^|\n)> ?$", gap) else ""
    if "?" in gap:
        return "?" + quote
    if ":" in gap or "=" in gap or (previous in "VL" and gap.strip(" ") in ("-", "–", "—")):
        return ":" + quote
    if re.search(r"[\n!]|(?<!\.)\.(?!\.)", gap):
        return "." + quote
    if "/" in gap and previous == "N":
        return "|"
    return ("," if re.search(r"[,;()…–—]|\.\.|\s-|-\s", gap) else "") + quote


def role_verbs(language: str, cues: Sequence[str]) -> Labels:
    listed = word_lists(language)["role_verbs"]
    return tuple((" ".join(phrase), cue) for cue in cues for phrase in _phrases(listed.get(cue, "")))


@cache
def word_lists(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "answer_words" / f"{language}.toml").read_text(encoding="utf-8"))


@cache
def _phrases(listed: str) -> tuple[Phrase, ...]:
    return tuple(phrase for entry in listed.replace("'", "").split(",") for phrase in _expanded(entry) if phrase)


def _expanded(entry: str) -> Iterator[Phrase]:
    for spelling in spellings(entry):
        slots = [word.rstrip("?").split("/") + [""] * word.endswith("?") for word in spelling.split()]
        yield from (tuple(filter(None, words)) for words in product(*slots))
