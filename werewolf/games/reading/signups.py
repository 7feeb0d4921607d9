"""Whether a post in a sign-up thread joins the game, leaves it, or asks for a place among the reserves.

Every word of a clause must be understood: "I'm in Spain" asks for nothing. Since nothing may be left over, the order of
the words can be ignored, which Dutch, German and Polish need. Under a post that is not plain the page offers buttons.
"""

import re
from enum import StrEnum, auto
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from forum.markup import MarkupError, own_words, parse, plain_text
from werewolf.games.reading.signup_words import Clause, sentences, wishes


class Signup(StrEnum):
    JOIN = auto()
    LEAVE = auto()
    RESERVE = auto()


_DECLINE = "decline"  # "I'm not in": a withdrawal only from someone who is on the list.
_COMMANDS = {
    **dict.fromkeys(("in", "prein", "rein", "join", "signup", "dabei"), Signup.JOIN),
    **dict.fromkeys(("out", "preout", "leave", "unin", "withdraw"), Signup.LEAVE),
    **dict.fromkeys(("replace", "replacement", "reserve", "sub", "backup"), Signup.RESERVE),
}
_FOR = ("for", "voor", "namens", "fur", "fuer", "za", "dla")
_UNSURE = {"doubt", "hearsay", "others", "retraction"}
_LIST_ITEM = re.compile(r"^[ \t]*+(?:\d{1,2}[.):]?[ \t]|[-•*][ \t]).*", re.MULTILINE)
_GESTURE = re.compile(r"^\*([^*\n]{1,40})\* ", re.MULTILINE)  # *raises hand*
_LONGEST_SENTENCE = 12  # In clauses.


def read_signup(text: str, *, language: str) -> Signup | None:
    return read_signup_by(text, language=language, is_listed=False)


def read_signup_by(text: str, *, language: str, is_listed: bool, follows_a_join: bool = True) -> Signup | None:
    """Reads a post with what the thread knows: whether its writer is on the list, and what a "me too" follows."""
    try:
        document = parse(text)
    except MarkupError:
        return None
    own = "".join(" " if piece.is_address else piece.text for piece in own_words(document))
    own = _GESTURE.sub(r"\1. ", own)
    unlisted, items = _LIST_ITEM.subn("", own)
    post = sentences(unlisted if items > 1 else own, language)
    if len(post) == 1 and _is_me_too(post[0]):
        whole = sentences(plain_text(document, spoilers=False), language)
        echoed = _read(whole[:-1]) if len(whole) > 1 else follows_a_join and Signup.JOIN
        return Signup.JOIN if echoed == Signup.JOIN and len(whole) < 3 else None
    said = _read(post)
    if said == _DECLINE:
        return Signup.LEAVE if is_listed else None
    return Signup(said) if said else None


def _is_me_too(sentence: list[Clause]) -> bool:
    last = sentence[-1]
    is_bare = all(clause.kinds <= {"me", "myself", "filler", "please", "and"} for clause in sentence)
    return is_bare and "?" not in last.end and _says(last, "too")


def _read(post: list[list[Clause]]) -> str | None:
    """What the whole post asks for. If it asks for two things, or takes its words back, that is nothing."""
    said: set[str] = set()
    has_heading = False
    for sentence in post:
        found = _wishes_in(sentence, has_heading)
        if (said or found) and any("retraction" in clause.kinds for clause in sentence):
            return None
        if said and not found and _is_an_afterthought(sentence):
            return None
        has_heading |= ":" in sentence[-1].end
        said |= found
    if Signup.RESERVE in said:
        said -= {_DECLINE, Signup.LEAVE}
    if Signup.LEAVE in said:
        said.discard(_DECLINE)
    if said == {Signup.JOIN} and _is_only_a_wish(post):
        return None
    return said.pop() if len(said) == 1 else None


def _is_a_doubt(clause: Clause) -> bool:
    """A "maybe" or a "next time" that stands by itself, and so belongs to the clause beside it."""
    return "doubt" in clause.kinds and len(clause.core) < 3 and "not" not in clause.kinds and not clause.has("hoping")


def _is_only_a_wish(post: list[list[Clause]]) -> bool:
    """As in "I'd love to play. Sadly I'm away." Never having played is no obstacle."""
    clauses = [clause for sentence in post for clause in sentence]
    return any(
        (other.kinds & {"but", "not"} or other.has("objection")) and not other.has("newcomer")
        for index, clause in enumerate(clauses)
        if ("would" in clause.kinds or clause.has("wishing")) and (_command(clause) or _wish(clause))
        for other in clauses[index + 1 : index + 3]
    )


def _is_an_afterthought(sentence: list[Clause]) -> bool:
    """As in "I'm in. Maybe." and "I'm in. If I get the week off." """
    first = sentence[0]
    hedges = _is_a_doubt(first) or first.has("condition") or ({"not", "after_all"} <= first.kinds and not first.core)
    return "?" not in sentence[-1].end and (hedges or ("if" in first.kinds and len(sentence) == 1))


def _wishes_in(sentence: list[Clause], has_heading: bool) -> set[str]:
    found: set[str] = set()
    words = [word for clause in sentence for word in clause.words]
    commands = {_COMMANDS.get(word[1:]) for word in words if not word[0].isalpha()}
    if len(sentence) > _LONGEST_SENTENCE or len(commands - {None}) > 1 or (commands and {"for", "who"} <= {*words}):
        return found
    for index, clause in enumerate(sentence):
        before, after = sentence[:index], sentence[index + 1 :]
        said = _command(clause) or _wish(clause)
        if not said or not _is_the_writers(clause, before, after, has_heading):
            continue
        conditions = [other for other in sentence if "if" in other.kinds or other.has("condition")]
        if said == Signup.JOIN and any(other.has("vacancy") for other in conditions):
            said = Signup.RESERVE
        if (said == Signup.RESERVE or not conditions) and _is_certain(said, clause, before, after):
            found.add(said)
    return found


def _command(clause: Clause) -> str | None:
    """A command such as "/in" may be followed by anything but a doubt or a person: "/in for the large theme"."""
    place = next((index for index, word in enumerate(clause.words) if not word[0].isalpha()), None)
    said = None if place is None else _COMMANDS.get(re.sub(r"\W", "", clause.words[place]))
    if place is None or not said or clause.core[:1] != [clause.words[place]] or "not" in clause.kinds:
        return None
    lead_in, rest = " ".join(clause.words[:place]), clause.words[place + 1 :]
    if clause.kinds & _UNSURE and (rest or not re.fullmatch(r"i think (ill|i will|im)", lead_in)):
        return None
    if said != Signup.RESERVE and _may_be_for_another(clause, rest):
        return None
    if said == Signup.RESERVE and "out" in rest:
        return Signup.LEAVE
    return Signup.RESERVE if said == Signup.JOIN and ("reserve" in clause.kinds or "replace" in rest) else said


def _may_be_for_another(clause: Clause, rest: list[str]) -> bool:
    """Whether "for" is followed by what may be a person: "/in for Pip", "/out for my brother"."""
    if not rest or rest[0] not in _FOR or clause.has("a_game"):
        return False
    unknown = [word for word in rest[1:] if word in clause.core]
    return "unknown" in clause.kinds and 0 < len(unknown) < 3


def _wish(clause: Clause) -> str | None:
    kinds, core = clause.kinds, frozenset(clause.core)
    if kinds & _UNSURE - ({"others"} if "myself" in kinds else set()) or clause.has("another_sense"):
        return None
    if "reserve" in kinds:
        offers = core in _bags("join") | _bags("brief_join") or core <= _around_a_reserve()
        return Signup.RESERVE if offers and "not" not in kinds else None
    said = next((each for each in Signup if core in _bags(f"brief_{each}")), None)
    if not said and _is_personal(clause):
        said = next((each for each in Signup if core in _bags(each)), None)
    if "not" in kinds:
        is_a_change = "after_all" in kinds and "this_time" not in kinds
        return None if said != Signup.JOIN or "would" in kinds else Signup.LEAVE if is_a_change else _DECLINE
    if said == Signup.LEAVE and "after_all" not in kinds and _only_sits_out(clause):
        return _DECLINE
    return said or (Signup.JOIN if _is_a_misspelt_join(clause) else None)


def _only_sits_out(clause: Clause) -> bool:
    """ "I'm out this time" is also said by someone who was never in."""
    return "this_time" in clause.kinds or _says(clause, "sitting_out")


def _says(clause: Clause, listed: str) -> bool:
    said = f" {' '.join(clause.words)} "
    return any(f" {' '.join(each)} " in said for each in wishes(listed))


def _is_a_misspelt_join(clause: Clause) -> bool:
    """One slip in a stock phrase, or its spaces in the wrong places: "ikdoe mee"."""
    typed = "".join(clause.words)
    if "unknown" not in clause.kinds or not 6 < len(typed) < 30:
        return False
    return bool(process.extractOne(typed, _stock_phrases(), scorer=OSA.distance, score_cutoff=1))


def _is_personal(clause: Clause) -> bool:
    return bool(clause.kinds & {"me", "myself", "may_i"} or clause.has("first_person"))


def _is_the_writers(clause: Clause, before: list[Clause], after: list[Clause], has_heading: bool) -> bool:
    """Whether the words are not cited, a line of somebody's list, or a call to the others."""
    if clause.kinds & {"that", "may_i"} and before and (before[-1].core or before[-1].kinds & _UNSURE):
        return False
    if before and not clause.kinds & {"but", "and", "this_time", "after_all"}:
        previous = before[-1]
        is_a_label = previous.kinds == {"unknown"} and len(previous.words) < 3 and previous.end.strip() != ","
        if is_a_label or {*previous.end} & {*'"“„'} or ("hearsay" in previous.kinds and "not" not in previous.kinds):
            return False
    if _is_personal(clause) or _command(clause):
        return True
    beside = before[-1:] + after[:1]
    return not (has_heading or ":" in clause.end or any(other.core and not _wish(other) for other in beside))


def _is_certain(said: str, clause: Clause, before: list[Clause], after: list[Clause]) -> bool:
    """Whether it is said of this game and without a doubt."""
    runs_on = after and "?" in after[-1].end and not after[0].kinds & {"hearsay", "may_i"}
    is_asked = "?" in clause.end or runs_on
    # "May I join?" joins, but "Can I drop out?" may only ask what is allowed.
    is_request = "request" in clause.kinds or ("may_i" in clause.kinds and said != Signup.LEAVE)
    has_proviso = "may_i" in clause.kinds and any("if" in other.kinds and not other.has("vacancy") for other in after)
    if has_proviso or (is_asked and (after or not is_request)):
        return False
    beside = after[:1] + ([] if clause.kinds & {"but", "and"} else before[-1:])
    if any(map(_is_a_doubt, beside)):
        return False
    if said != Signup.JOIN:
        return True
    if any("but" in other.kinds and "reserve" in other.kinds for other in after):
        return False
    # "Ich bin dabei, die Regeln zu lesen"
    return not (after and Clause(clause.words[-1:] + after[0].words).has("busy_with"))


@cache
def _bags(name: str) -> frozenset[frozenset[str]]:
    return frozenset(map(frozenset, wishes(name)))


@cache
def _around_a_reserve() -> frozenset[str]:
    return frozenset(word for phrase in wishes("around_a_reserve") for word in phrase)


@cache
def _stock_phrases() -> list[str]:
    return ["".join(phrase) for phrase in wishes("often_misspelt")]
