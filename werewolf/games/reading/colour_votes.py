"""The vote in a Mafia day post: a name in blue, or for good in red."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from forum.markup import Colour, Words, fold
from werewolf.games.reading.choices import last_word, read_message
from werewolf.games.reading.grammar import grammar, likely_language, terms_of
from werewolf.games.reading.player_names import Names, player_names
from werewolf.games.reading.tokens import own_pieces, tokenize, with_names_unstruck
from werewolf.games.reading.typed_votes import read_vote

_WORD_START, _WORD_END = re.compile(r"\w{0,40}"), re.compile(r"\w{0,40}$")
_LABEL = re.compile(r"[_pchgyIMYVGLBTU:.,>;]*|[^N!mi?]*:")  # "My vote:", "Unvote"
_ENDS_IN_A_NAME = re.compile(r"(?=[^N]*[VITt:])[^N!mi?FU&|]*N(?:[.,][^N!i?]*)")  # Its colour does the work of a verb.
_BROKEN_TAG = re.compile(r"\[/?\w{2,6}(?:=\w+)?\]|\[/\w+")
_FOR_GOOD = re.compile(r"\b(?:final|endgu|endwahl|fest\b|definiti|ostatecz)")


@dataclass(frozen=True)
class ColourVote:
    candidates: Names  # Exactly one is a vote. Otherwise the post goes back to its author.
    final: bool
    is_plain: bool = False  # The colour holds a whole present name, and stands apart from any sentence or list.


@dataclass
class _Stretch:
    colour: Colour
    pieces: list[str]
    before: str  # The rest of the word, if the colour begins or ends in the middle of one.
    after: str = ""
    is_mid_sentence: bool = False


def read_colour_vote(text: str, names: Sequence[str]) -> ColourVote | None:
    """None if the writer's own words hold no blue or red."""
    return colour_vote_in(text, names, {})


def colour_vote_in(text: str, names: Sequence[str], former: Mapping[str, str]) -> ColourVote | None:
    pieces = own_pieces(with_names_unstruck(text, names))
    if not (stretches := _stretches(pieces)):
        return None
    candidates: dict[str, None] = {}
    named_in: set[Colour] = set()
    clear, said_for_good = True, False
    for stretch in stretches:
        words = "".join(stretch.pieces)
        found, is_clear = _read(words if words.strip() in names else _BROKEN_TAG.sub(" ", words), names, former)
        # A red "Night" in "Night, all" is no vote for Nighthawk.
        is_clear &= not (found and stretch.is_mid_sentence and _is_a_beginning(words, found[0]))
        if found and (stretch.before or stretch.after):
            found += _read(stretch.before + words + stretch.after, names, former)[0]  # A blue "Max" in "Maximiliane".
        candidates |= dict.fromkeys(found)
        named_in |= {stretch.colour} if found else set()
        clear &= is_clear
        said_for_good |= stretch.colour == Colour.RED and bool(_FOR_GOOD.search(fold(words)))
    clear &= Colour.RED in named_in or not said_for_good  # Which holds, a blue name or "final" in red?
    found = tuple(candidates) if clear or len(candidates) > 1 else ()
    coloured = " ".join("".join(stretch.pieces) for stretch in stretches)
    is_plain = len(found) == 1 and _is_spelt_out(coloured, found[0], names) and _stands_apart(pieces, found[0], names)
    return ColourVote(found, Colour.RED in named_in, is_plain)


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
            current.is_mid_sentence = bool(re.match(r"[ ,]*\w", piece.text))
            current.after, current = after[0] if after else "", None
        previous = piece.text
    return stretches


def _read(text: str, names: Sequence[str], former: Mapping[str, str]) -> tuple[Names, bool]:
    """The names in one stretch, and whether it is a vote or a mere label, and not talk in the wrong colour."""
    message = read_message(text, names, sender="", language="de", former=former)
    if statement := last_word(message.statements):
        is_ballot = all("vote" in cues for cues in statement.cues)
        if statement.names and not statement.withdraws:
            return statement.names, statement.is_sure and is_ballot
        return (), statement.withdraws
    tokens = tokenize(text)
    terms = terms_of(tokens, grammar(likely_language(tokens, "de"), (), False), player_names(names, former), "")
    shape = _ENDS_IN_A_NAME if message.mentioned else _LABEL
    return message.mentioned, bool(shape.fullmatch("".join(term.mark for term in terms)))


def _is_a_beginning(text: str, name: str) -> bool:
    typed, first = tokenize(text)[0].word, tokenize(name)[0].word.rstrip("0123456789")
    return first.startswith(typed) and typed != first


def _is_spelt_out(text: str, name: str, names: Sequence[str]) -> bool:
    """Whether it is the name alone, or a typed vote with the whole name: "Unvote, Vote: Cora"."""
    if fold(text).strip(" \n\t@.!") == fold(name).strip("@.!"):
        return True
    typed = read_vote(text, names, sender="", language="de", former={})
    return bool(typed and typed.is_exact)


def _stands_apart(pieces: list[Words], name: str, names: Sequence[str]) -> bool:
    """Whether the coloured name is a sentence of its own, in a post that lists no other players."""
    text = "".join("\0" if piece.colour in (Colour.BLUE, Colour.RED) else piece.text for piece in pieces)
    if not re.search(r"(?:^|[^\W\d][.!?]+ )[ \t]*\0[\0 \t.!]*$", text, re.MULTILINE):
        return False
    players = player_names(names)
    heads = (tokenize(line.lstrip("0123456789.) ")) for line in text.split("\n") if line.strip())
    return not any(players.spelt_out_at(head, 0)[0] not in ((), (name,)) for head in heads)
