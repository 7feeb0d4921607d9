"""Finds the statements of choice in a message, on positive evidence only.

A clause is one if each of its words has a place in one of a few shapes. A single unknown word, a denial or a question
mark leaves it mere talk, so no list of the ways to talk about a player is needed. See `grammar.MARKS` for the letters.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from werewolf.games.reading.grammar import Term
from werewolf.games.reading.player_names import Names

BRIEF = 30  # In a message of more terms than this, only the firm shapes count.
_TARGETS = r"T*N(?:[,&|]*T?N)*"
_FIRM = re.compile(
    rf"""(?=.*I)(?=.*[VG]) [IVGYTB]+ {_TARGETS} [VG]*    # I vote for Ann
       | Y V+ [BT]* {_TARGETS}                           # my vote goes to Ann
       | V+ : {_TARGETS}                                 # vote: Ann""",
    re.VERBOSE,
)
_PLAIN = re.compile(
    rf"""(?=.*I)(?=.*[VGLD]) [IMVGLYTB]+ {_TARGETS} (?:[MVG]*|B?YV|M?D|T?G|[TF])   # I would like to protect Ann
       | {_TARGETS} (?:[VGLM]I|I[VM]) [MG]* (?:YV)?                           # Ann kies ik
       | B?Y? [VGL] [VGLYBT]* {_TARGETS} (?:G*|[TF])                             # protect Ann
       | M Y [VL] {_TARGETS} G?                                                  # put my vote on Ann
       | {_TARGETS} (?:BY[VL]|D|G)                                         # Ann gets my vote""",
    re.VERBOSE,
)
# Unknown words may lead up to a statement if its word order, or "after", shows that it is the main clause.
_LEAD_IN = re.compile(r"[XTYA]*X[XTYG]*(?=[VM]I|BYV)|A[XTYG]*(?=I)")
_EITHER = re.compile(r"(?:N,?\|[_mcT|]*N|wN&N)(?=[^.?]{0,20}\.)")
_BARE = re.compile(rf"(?:IM(?=N))?{_TARGETS}")
_WITHDRAWAL = re.compile(r"(?=.*U)(?=[^V]*V[^V]*$)[IMYVLUTFB]+(?:N[UT]?)?")
_DECLINING = re.compile(r"IM?(?:[VG]!|![VG])|!IV")
_DENIAL = re.compile(r"[IMVGL]*!(?:[IVG]*T?N[GV]*)?|[IMVGL]*T?N!G?")
# The name that another replaces ("not Ann but Bob", "from Ann to Bob"), the leader's in a greeting, and a signature.
_LEFT_OUT = re.compile(
    r"![_c]*T?N,?;(?=[_c]*T?N)|FT?N(?=[^.?]{0,9}N)|(?<=N),?FT?N|(?<![^.h])h+X(?=[.,])|g[.,hg_]*[NX](?=[.,hg]*$)"
)
_SENTENCE = re.compile(r"[^.?]*[.?]")
_PIECE = re.compile(r"[^,:;>&b]+|b[^,:;>]*")
_SMALL = "_pchgynH"
_MOST_PIECES = 6


@dataclass(frozen=True)
class Statement:
    """Without targets, it chooses nobody."""

    targets: tuple[Names, ...] = ()  # For each name in it, everyone whom that may mean.
    cards: tuple[int, ...] = ()
    cues: tuple[frozenset[str], ...] = ()  # Those of each of its verbs.
    withdraws: bool = False  # It takes back an answer: the one for its target, if it has one.
    is_sure: bool = True  # Not "Ann or Bob".
    is_bare: bool = False  # It has no verb.
    is_plain: bool = False  # It is a whole name, alone or as in "Vote: Ann".
    corrects: bool = False  # It follows a word such as "actually".

    @property
    def names(self) -> Names:
        return tuple(dict.fromkeys(name for names in self.targets for name in names))


def statements_in(terms: Sequence[Term], sender: str) -> list[Statement]:
    """In the order of the message, without those that the writer takes back in it."""
    replaced = {place for found in _LEFT_OUT.finditer(_shape(terms)) for place in range(*found.span())}
    terms = [term for place, term in enumerate(terms) if place not in replaced]
    is_brief = sum(term.mark not in ".,?_h" for term in terms) <= BRIEF
    found: list[Statement] = []
    bare: list[Statement] = []
    has_talk = corrects = False
    for sentence in _SENTENCE.finditer(_shape(terms)):
        for clause, may_count in _clauses(terms[sentence.start() : sentence.end()]):
            shape, core = _shape(clause), _core(clause)
            corrects |= "c" in shape or "j" in shape or shape == "n"
            statement = _statement(clause, is_brief) if may_count else None
            if statement and statement.is_bare and statement.names == (sender,) and (found or bare or has_talk):
                continue  # A signature.
            if statement and statement.is_bare and not (corrects and found):
                is_greeted = "h" in sentence[0].partition("N")[0] and "p" not in sentence[0]
                bare += [] if is_greeted and not corrects else [replace(statement, corrects=corrects)]
            elif statement:
                cues = found[-1].cues if statement.is_bare else statement.cues
                found.append(replace(statement, cues=cues, corrects=corrects, is_bare=False))
                corrects = False
            elif core == "j" or _DENIAL.fullmatch(core):
                denied = {name for term in clause for name in term.names}
                if denied or core in ("j", "!") or corrects:
                    found, bare = ([s for s in each if denied and denied.isdisjoint(s.names)] for each in (found, bare))
            elif core and not (bare and "N" not in core and core[0] in "bE"):
                has_talk = True
                if found and (("c" in shape and re.search("[N!m]", core)) or re.match(r"\|.*N", core)):
                    found[-1] = replace(found[-1], is_sure=False)
    if found or not is_brief:
        return found
    if bare and not has_talk:
        return bare
    either = _EITHER.search(_shape(terms))
    named = tuple(term.names for term in terms[either.start() : either.end()] if term.names) if either else ()
    return [Statement(named, is_sure=False, is_bare=True)] if len(named) > 1 else []


def _clauses(sentence: Sequence[Term]) -> Iterator[tuple[Sequence[Term], bool]]:
    """Each clause, and whether its sentence lets it count. Pieces stay together as far as they make one statement."""
    shape = _shape(sentence)
    pieces = [piece.span() for piece in _PIECE.finditer(shape[:-1])]
    is_supposed = "i" in re.sub("b[^,]*", "", shape)
    first = 0
    while first < len(pieces):
        start = pieces[first][0]
        longer = range(min(first + _MOST_PIECES, len(pieces)) - 1, first, -1)
        last = next((last for last in longer if _statement(sentence[start : pieces[last][1]], True)), first)
        end = pieces[last][1]
        before, after = re.split("[;>]", shape[max(0, start - 40) : start])[-1], shape[end : end + 40]
        is_asked = re.fullmatch(r"[_,]*\?", after) or (
            shape[-1] == "?" and (after[:2] == ",|" or not re.search("[IB:]", shape[start:end]))
        )
        is_reported = "m" in before or re.fullmatch("N:", before) or re.match(r'"(?!N[_p]*$)', shape[start:end])
        is_doubted = re.match(r"[,;]+_*m_*(?:[.,?]|$)", after)
        yield sentence[start:end], not (is_supposed or is_asked or is_reported or is_doubted)
        first = last + 1


def _statement(clause: Sequence[Term], is_brief: bool) -> Statement | None:
    core = re.sub("^UV(?=V)", "", _core(clause))  # "Unvote, vote Ann" is a vote.
    if re.search("N[^N|]*[cn][^N|]*N", _shape(clause)):
        return None  # "Ann, no, Bob" is no list.
    named = [term for term in clause if term.mark == "N"]
    targets = tuple(term.names for term in named if term.names)
    cards = tuple(card for term in named for card in term.cards)
    is_nobody = bool(named) and not targets and not cards
    if is_nobody and re.fullmatch(r"T?N!IV|!I[MV]G?T?N", core):
        core = core.replace("!", "")  # Polish doubles the denial: "nikogo nie zabieram".
    cues = tuple(term.cues for term in clause if term.cues)
    is_sure = "|" not in core and all(term.names or term.cards for term in named[: len(named) * (not is_nobody)])
    is_plain = core in ("N", "V:N", "L:N", "G:N", "IV:N") and named[0].is_exact
    statement = Statement(targets, cards, cues, is_sure=is_sure, is_plain=is_plain)
    lead_in = _LEAD_IN.match(core) if is_brief else None
    plain = core[lead_in.end() if lead_in else 0 :].replace(":", "")
    if "U" in core:
        return replace(statement, withdraws=True) if is_brief and _WITHDRAWAL.fullmatch(plain) else None
    if _FIRM.fullmatch(core) or _FIRM.fullmatch(plain) or (is_brief and _PLAIN.fullmatch(plain)):
        return None if re.match("T?N[,:]", core) and not re.match("T?N,T?N", core) else statement
    if _BARE.fullmatch(core) and (not cues or len(named) > 1 or cards):
        return replace(statement, is_bare=True)
    return replace(statement, is_sure=False) if is_brief and cues and _DECLINING.fullmatch(core) else None


def _core(clause: Sequence[Term]) -> str:
    """The shape without small words, and with only the punctuation that touches a name."""
    shape = "".join(term.mark for term in clause if term.mark not in _SMALL + '"')
    shape = re.sub("t(?=.)", "T", shape)
    shape = re.sub(r"(?<!N)[;>]|^[&,:]+", "", shape)
    return re.sub(r"(?<!N),(?!N)|(?<=T),|(?<!N):(?!T?N)", "", shape).rstrip(",;")


def _shape(terms: Sequence[Term]) -> str:
    return "".join(term.mark for term in terms)
