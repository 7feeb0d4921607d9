"""The vote in a Mafia day post: a name in blue, or for good in red."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from forum.markup import Colour, Words, fold
from werewolf.games.reading.clauses import SMALL_TALK, VERBS
from werewolf.games.reading.intent import Use, namings
from werewolf.games.reading.mentions import clauses_with_names
from werewolf.games.reading.tokens import own_pieces, tokenize
from werewolf.games.reading.vocabulary import Kind, pattern

_LABEL = SMALL_TALK | VERBS | {Kind.ME, Kind.TO, Kind.IS, Kind.VERDICT, Kind.CORRECTION, Kind.HIM}
_WORD_START, _WORD_END = re.compile(r"\w{0,40}"), re.compile(r"\w{0,40}$")


@dataclass(frozen=True)
class ColourVote:
    candidates: tuple[str, ...]  # Exactly one is a vote. Otherwise the post goes back to its author.
    final: bool


@dataclass
class _Stretch:
    colour: Colour
    pieces: list[str]
    before: str  # The rest of the word, if the colour begins or ends in the middle of one.
    after: str = ""


def read_colour_vote(text: str, names: Sequence[str]) -> ColourVote | None:
    """None if the writer's own words hold no blue or red."""
    if not (stretches := _stretches(own_pieces(text))):
        return None
    candidates: dict[str, None] = {}
    named_in: set[Colour] = set()
    clear, said_for_good = True, False
    for stretch in stretches:
        words = "".join(stretch.pieces)
        found, is_clear = _read(words, names)
        is_clear &= stretch.colour == Colour.BLUE or not _is_a_stump(words, found)
        if found and (stretch.before or stretch.after):
            found += _read(stretch.before + words + stretch.after, names)[0]  # A blue "Max" in "Maximiliane".
        candidates |= dict.fromkeys(found)
        named_in |= {stretch.colour} if found else set()
        clear &= is_clear
        said_for_good |= stretch.colour == Colour.RED and bool(pattern("for_good").search(fold(words)))
    clear &= Colour.RED in named_in or not said_for_good  # Which holds, a blue name or "final" in red?
    return ColourVote(tuple(candidates) if clear or len(candidates) > 1 else (), final=Colour.RED in named_in)


def _stretches(pieces: list[Words]) -> list[_Stretch]:
    """Each run of blue or of red; a blank between two of one colour does not part them."""
    stretches: list[_Stretch] = []
    current: _Stretch | None = None
    previous = ""
    for piece in pieces:
        if not fold(piece.text).strip():
            if current:
                current.pieces.append(piece.text)
        elif piece.colour in (Colour.BLUE, Colour.RED):
            if not current or current.colour != piece.colour:
                before = _WORD_END.search(previous[-40:]) if piece.text[0].isalnum() else None
                stretches.append(current := _Stretch(piece.colour, [], before[0] if before else ""))
            current.pieces.append(" " if piece.is_address else piece.text)
        elif current:
            after = _WORD_START.match(piece.text) if previous[-1:].isalnum() else None
            current.after, current = after[0] if after else "", None
        previous = piece.text
    return stretches


def _read(text: str, names: Sequence[str]) -> tuple[list[str], bool]:
    """The names in one stretch, and whether its other words leave it a vote, or a mere label such as "My vote:"."""
    if alone := [name for name in names if name == text.strip()]:
        return alone, True
    clauses = clauses_with_names(text, names, "de")
    found: list[str] = []
    is_talk = not all(clause.kinds <= _LABEL | {Kind.NAME} for clause in clauses)
    clear = not any(Kind.JOKE in clause.kinds for clause in clauses)
    for clause in clauses:
        uses = {term: naming.use for naming in namings(clause, pairs=False) for term in naming.terms}
        has_verb = bool(clause.kinds & (VERBS | {Kind.VERDICT}))
        # "Kai hat recht" is a remark in the wrong colour.
        is_remark = bool(clause.kinds & {Kind.IS, Kind.REPORT}) and not has_verb
        accuses = bool(pattern("accusing").search(clause.words))
        for previous, term in zip([None, *clause.terms], clause.terms, strict=False):
            use = uses.get(term, Use.MENTIONED)
            is_noun = previous and use == Use.MENTIONED and pattern("determiner").fullmatch(previous.words)
            if is_noun and not has_verb and not accuses:
                continue  # "Viel Glück" is no vote for Glück.
            if (
                term.names
                and not (term.guessed and use == Use.MENTIONED)
                and not (term.everyday and is_talk and use != Use.CHOSEN)
            ):
                found += term.names
                clear &= use in (Use.CHOSEN, Use.BARE) or (use == Use.MENTIONED and (accuses or not is_remark))
    if found:
        return found, clear and not any(clause.kinds & {Kind.INSTEAD, Kind.WITHDRAW} for clause in clauses)
    return [], all(clause.kinds <= _LABEL for clause in clauses)


def _is_a_stump(text: str, found: list[str]) -> bool:
    """Whether it is one word that is only half a name: too little for a vote that cannot be changed."""
    typed, *others = (token.word for token in tokenize(text))
    if len(others) != 1 or len(found) != 1:
        return False
    first_word = tokenize(found[0])[0].word.rstrip("0123456789")
    return first_word.startswith(typed) and len(typed) < 0.7 * len(first_word)
