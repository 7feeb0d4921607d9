"""Whether a post in a sign-up thread joins the game, leaves it, or asks for a place among the reserves."""

import re
from collections.abc import Sequence

from forum.markup import MarkupError, parse, plain_text
from werewolf.games.reading.clauses import Clause, split, tag
from werewolf.games.reading.tokens import own_text, tokenize
from werewolf.games.reading.vocabulary import Kind, likely_language, pattern, vocabulary
from werewolf.games.reading.wishes import SET_ASIDE, Signup, Wish, core, mended, wish_in

_DOUBTS = {Kind.MAYBE, Kind.LATER, Kind.REPORT, Kind.QUESTION}
_COMMAND = re.compile(r"(?<![\w/])[/#!](in|out|join|leave|reserve|sub|backup)\b(?!/)", re.IGNORECASE)
_LIST_ITEM = re.compile(r"^[ \t]*+(?:\d{1,2}[.):]|[-•*][ \t]).*", re.MULTILINE)
_GESTURE = re.compile(r"^\*([^*\n]{1,40})\* ", re.MULTILINE)  # *raises hand*
_LABEL_END = re.compile(r"[:(–—]|\s-\s")
_NEAR = 4  # How many clauses away another one can still change the meaning.
_LONGEST_ECHOED = 80


def read_signup(text: str, *, language: str) -> Signup | None:
    own = own_text(text)
    clauses = _clauses(own, language)
    if clauses and _is_echo(clauses[-1]):
        wants_too = pattern("wishing").search(clauses[-1].words) and len(clauses) == 1 and "[" not in text
        return Signup.JOIN if wants_too else _read(clauses) or _echoed(text, own, language)
    return _read(clauses)


def _clauses(text: str, language: str) -> list[Clause]:
    unlisted, items = _LIST_ITEM.subn("", text)
    text = _GESTURE.sub(r"\1. ", unlisted if items > 1 else text)
    tokens = tokenize(_COMMAND.sub(r" slash\1", text))
    if len(tokens) < 7 and all(token.gap != " " and not set(token.gap) & set("?:,\n") for token in tokens[1:-1]):
        tokens[1:-1] = [token._replace(gap=" ") for token in tokens[1:-1]]  # "count.me.in"
    words = vocabulary(likely_language(tokens, language), "signup")
    tokens = [mended(token, words) for token in tokens]
    return split(list(tag(tokens, words, 0, len(tokens) - 1)), tokens[-1].gap)


def _read(clauses: list[Clause]) -> Signup | None:
    wanted: Signup | None = None
    has_heading = any(map(_is_heading, clauses[:-2]))
    for index, clause in enumerate(clauses):
        earlier, later = clauses[max(0, index - _NEAR) : index], clauses[index + 1 : index + 1 + _NEAR]
        wish = wish_in(clause) or _answer_to_a_call(clause, earlier)
        if not wish:
            wanted = None if _takes_back(clause, wanted) else wanted
        elif _is_the_writers(wish, clause, earlier, later) and (wish.personal or not has_heading):
            near = [*earlier, clause, *later]
            said = _as_offered(wish.signup, clause, near)
            if _is_certain(said, clause, earlier, later):
                wanted = _after(wanted, said, clause, near)
    return wanted


def _answer_to_a_call(clause: Clause, earlier: Sequence[Clause]) -> Wish | None:
    """As in "If you need a sub, I'm around"."""
    called = any(Kind.RESERVE in other.kinds and (other.supposed or other.asked) for other in earlier[-1:])
    return Wish(Signup.RESERVE, personal=True) if called and pattern("available").search(clause.words) else None


def _is_echo(clause: Clause) -> bool:
    return not clause.asked and not clause.supposed and bool(pattern("echo").fullmatch(clause.words))


def _echoed(text: str, own: str, language: str) -> Signup | None:
    """What "me too" asks for under a short quote."""
    try:
        whole = plain_text(parse(text), spoilers=False)
    except MarkupError:
        return None
    own_lines = {" ".join(line.split()) for line in own.splitlines()}
    quoted = "\n".join(line for line in whole.splitlines() if line not in own_lines)
    if len(quoted) > _LONGEST_ECHOED or len(own) > _LONGEST_ECHOED:
        return None
    clauses = _clauses(quoted, language)
    return _read(clauses) if all(wish_in(clause) or not core(clause.terms) for clause in clauses) else None


def _is_the_writers(wish: Wish, clause: Clause, earlier: Sequence[Clause], later: Sequence[Clause]) -> bool:
    """Whether the words are not cited, a line of somebody's list, or a call to the others."""
    previous = earlier[-1] if earlier else None
    beside = [other for other in (*earlier[-1:], *later[:1]) if other.sentence == clause.sentence]
    if any(term.is_quoted for term in clause.terms[1:2]) or (clause.terms[0].is_quoted and beside):
        return False
    if previous and _introduces_another(previous, clause):
        return False
    if wish.personal or (clause.terms[0].kind == Kind.AND and previous and Kind.ME in previous.kinds):
        return True
    if previous and "(" in previous.end and not wish_in(previous):  # "Jo (reserve)"
        return False
    if ":" in clause.end and not (later and wish_in(later[0])):  # "Reserve: Jo"
        return bool(later) and Kind.ME in later[0].kinds
    if previous in beside and previous and (_is_a_name(previous) or not previous.end.strip()):
        return not core(previous.terms) or bool(wish_in(previous)) or Kind.SO in clause.kinds
    if pattern("urging").fullmatch(" ".join(core(clause.terms))):  # "Doe mee, het is leuk!"
        return all(Kind.ME in other.kinds or not core(other.terms) for other in beside)
    return not (later and later[0] in beside and _is_a_name(later[0]) and Kind.PLEASE not in clause.kinds)


def _introduces_another(previous: Clause, clause: Clause) -> bool:
    """As in "Jo:", "Jo wrote," and "I hope that"."""
    if clause.terms[0].kind == Kind.THAT:
        return bool(core(previous.terms)) and not pattern("affirming").search(previous.words)
    if _LABEL_END.search(previous.end) and _is_a_name(previous) and "\n" not in previous.end:
        return True
    if ":" in previous.end and Kind.ME not in previous.kinds and pattern("says").search(previous.words):
        return True
    runs_on = previous.sentence == clause.sentence or ":" in previous.end
    opens_anew = clause.terms[0].kind in (Kind.BUT, Kind.SO, Kind.AND) or bool(
        clause.kinds & {Kind.THIS_TIME, Kind.AFTER_ALL, Kind.BUT}
    )
    runs_on &= Kind.NOT not in previous.kinds  # "I can't say no, I'm in"
    return runs_on and not opens_anew and bool(pattern("citing").search(previous.words))


def _is_a_name(clause: Clause) -> bool:
    return len(clause.terms) < 3 and clause.kinds - {Kind.FILLER} == {Kind.UNKNOWN}


def _is_heading(clause: Clause) -> bool:
    return ":" in clause.end and "\n" in clause.end


def _as_offered(said: Signup, clause: Clause, near: Sequence[Clause]) -> Signup:
    """Who plays "if somebody drops out" is a reserve."""
    conditions = [other for other in near if other.sentence == clause.sentence and Kind.IF in other.kinds]
    stands_in = any(Kind.RESERVE in other.kinds or pattern("vacancy").search(other.words) for other in conditions)
    return Signup.RESERVE if said == Signup.JOIN and clause.supposed and stands_in else said


def _is_certain(said: Signup, clause: Clause, earlier: Sequence[Clause], later: Sequence[Clause]) -> bool:
    """Whether it is said of this game and without a doubt."""
    sentence = [other for other in (*earlier, *later) if other.sentence == clause.sentence]
    if clause.asked or (said == Signup.JOIN and _points_elsewhere(clause, earlier)):
        return False
    if clause.terms[0].kind != Kind.BUT and any(_is_a_doubt(other) for other in earlier[-1:] if other in sentence):
        return False
    if said == Signup.RESERVE:  # A reserve always comes with an "if": "I could step in if somebody drops out."
        return not clause.kinds & {Kind.MAYBE, Kind.LATER} and not any(map(_is_a_doubt, later[:1]))
    if clause.supposed or any(_is_a_doubt(other) for other in later[:1] if other in sentence):
        return False
    if said == Signup.JOIN and later and later[0] in sentence and _is_busy_with(clause, later[0]):
        return False
    if Kind.WOULD in clause.kinds and not (Kind.PLEASE in clause.kinds or pattern("polite").search(clause.words)):
        return False
    if said == Signup.LEAVE or Kind.NOT in clause.kinds:
        return True
    only_wishes = Kind.WOULD in clause.kinds or pattern("wishing").search(clause.words)
    denied = any(Kind.NOT in other.kinds and not _is_a_newcomers(other) for other in later[:1] if other in sentence)
    return not (only_wishes and (denied or any(map(_objects, later[:2])))) and not _has_proviso(clause, later)


def _points_elsewhere(clause: Clause, earlier: Sequence[Clause]) -> bool:
    """As in "I'll wait for the next game, then I'm in"."""
    return bool(pattern("then").search(clause.words)) and any(
        other.kinds & {Kind.LATER, Kind.IF} or pattern("another_game").search(other.words) for other in earlier[-2:]
    )


def _is_a_doubt(clause: Clause) -> bool:
    """A "maybe" or a "next time" that stands by itself, and so belongs to the clause beside it."""
    doubts = {Kind.MAYBE, Kind.LATER} | ({Kind.REPORT} if clause.terms[0].kind == Kind.BUT else set())
    return (
        any(term.kind in doubts and not pattern("hoping").fullmatch(term.words) for term in clause.terms)
        and not clause.asked
        and Kind.GOODBYE not in clause.kinds
        and all(
            term.kind in (SET_ASIDE | _DOUBTS) - {Kind.NOT} or pattern("around_a_doubt").fullmatch(term.words)
            for term in clause.terms
        )
    )


def _objects(clause: Clause) -> bool:
    """Whether it tells why a wish cannot come true."""
    objects = clause.terms[0].kind == Kind.BUT or pattern("objection").search(clause.words)
    return bool(objects) and not _is_a_newcomers(clause)


def _is_a_newcomers(clause: Clause) -> bool:
    """Never having played is no obstacle."""
    return bool(pattern("newcomer").search(clause.words))


def _has_proviso(clause: Clause, later: Sequence[Clause]) -> bool:
    """As in "I'm in. If I get the week off." The next sentence is an "if" without a "then"."""
    following = [other for other in later if other.sentence == clause.sentence + 1 and core(other.terms)]
    if len(following) != 1 or not following[0].supposed or following[0].asked:
        return False
    kinds = [term.kind for term in following[0].terms if term.kind not in SET_ASIDE - {Kind.ME}]
    return kinds[0] == Kind.IF and len(kinds) < 8 and Kind.ME not in kinds[3:]


def _is_busy_with(clause: Clause, following: Clause) -> bool:
    """As in "Ich bin dabei, die Regeln zu lesen"."""
    return bool(pattern("busy_with").match(f"{clause.terms[-1].words} {following.words}"))


def _takes_back(clause: Clause, wanted: Signup | None) -> bool:
    if Kind.JOKE in clause.kinds:
        return True
    if wanted != Signup.JOIN or clause.asked or clause.supposed:
        return False
    if Kind.NOT in clause.kinds and not core(clause.terms):
        return bool(clause.kinds & {Kind.AFTER_ALL, Kind.THIS_TIME, Kind.THIS_GAME})
    narrowed = clause.terms[0].kind == Kind.BUT and Kind.RESERVE in clause.kinds and Kind.NOT not in clause.kinds
    return narrowed or _is_a_doubt(clause) or bool(pattern("not_playing_yet").search(clause.words))


def _after(wanted: Signup | None, said: Signup, clause: Clause, near: Sequence[Clause]) -> Signup | None:
    """What the post wants once this clause is added to what it wanted so far."""
    sentence = {kind for other in near if other.sentence == clause.sentence for kind in other.kinds}
    if Kind.NOT in clause.kinds:
        if said != Signup.JOIN:
            return None if wanted == said else wanted
        if wanted in (Signup.LEAVE, Signup.RESERVE):
            return wanted
        changed = Kind.AFTER_ALL in clause.kinds or pattern("no_longer").search(clause.words)
        return Signup.LEAVE if changed and not clause.kinds & {Kind.THIS_TIME, Kind.WOULD} else None
    if said == Signup.RESERVE and wanted == Signup.JOIN:
        fallback = clause.supposed or Kind.OTHERWISE in sentence or clause.terms[0].kind == Kind.OR
        return wanted if fallback else said
    if wanted == Signup.RESERVE and Kind.AFTER_ALL not in clause.kinds:
        return wanted
    if said == Signup.LEAVE and Kind.AFTER_ALL not in sentence and _only_declines(clause, sentence):
        return wanted if wanted == Signup.LEAVE else None
    return said


def _only_declines(clause: Clause, sentence: set[Kind]) -> bool:
    """ "I'm out this time" is said by someone who was never in."""
    if pattern("staying_out").search(clause.words):
        return True
    return Kind.THIS_TIME in sentence and bool(pattern("declining").search(clause.words))
