"""Reads the votes that forum players type in a game thread: [vote]X[/vote], a bold "Vote: X", ##vote, unvote."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import takewhile
from typing import NamedTuple

from forum.markup import Document, MarkupError, fold, parse
from forum.markup.tree import BlockNode, Node, Text
from werewolf.games.reading.loose_names import NO_NAME, PAUSE, REASON, loosely_named, word_set
from werewolf.games.reading.player_names import Names, PlayerNames, player_names
from werewolf.games.reading.tokens import tokenize, with_names_unstruck

REACH = 120  # How many characters before and after the word "vote" can belong to a vote.
MOST_COMMANDS = 40  # Since the last vote counts, a post with more is read from this many before its end.
_COMMAND = re.compile(
    r"""\[(?P<tag>vote|v|unvote|uv)(?:=(?P<value>[^\]\n]{1,60}))?\] (?:(?P<inside>[^\[]{0,120}+)\[/(?P=tag)\])?
      | (?P<prefix>\#\#[ ]?|(?<![\w/\[])[/!\#])? (?<![^\W_]) (?<!\[/)
        (?: (?P<unvote> (?:i[ ])?un[- ]?(?:v+o+t+e+|voting|vtoe|voet|vot|ovte) | unv | ontstem | entvote
              | (?:ik[ ])?trek[ ](?:ik[ ])?(?:mijn|m'n)[ ]stem[ ](?:op[ ][^\n]{1,40}?[ ])?(?:weer[ ])?(?:in|terug)
              | stem[ ](?:intrekken|ingetrokken) | stimme[ ]zur(?:ü|ue?)ck(?:gezogen|ziehen)?
              | (?:ich[ ])?(?:ziehe|nehme)[ ](?:ich[ ])?meine[ ]stimme[ ](?:[^\n]{1,40}?[ ])?zur(?:ü|ue?)ck
              | (?:wycofuj[ęe]|cofam)[ ](?:(?:sw[óo]j|m[óo]j)[ ])?g[łl]os
              | (?:i[ ])?(?:withdraw|retract|remove)[ ](?:my[ ])?vote )
          | (?P<vote> (?:re-?)?v+o+t+e+ | stem | stimme | g[łl]os )
          | (?P<verb> voting | vtoe | voet | vot | ovte | hammer(?:vote)? | w(?:ä|ae?)hle | (?:za)?g[łl]osuj[ęe] )
          | (?P<suspicion> [fhm]os | igmeoy | finger[ ]of[ ]suspicion )
        ) (?![^\W_]|['’]\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_REPEATED_VERB = re.compile(r"\A\s*(?:unvote\b\W*)?(?:vote[: ])?", re.IGNORECASE)
_STARRED = re.compile(r"\*\*([^*\n]{1,200})\*\*")
_COLON = re.compile(r"[ \t]*(?:[:;=→]|-+>?[ ]|[–—])")
_CLAUSE_START = re.compile(r"(?s).*(?:\n|[.!?…,;:)/&]|\s[-–—]\s)")
_SENTENCE_END = re.compile(r"(?:^|\n|[.!?…])[ \t*_~-]*$")


# What may lead up to a vote that has no colon.
_LEAD_IN = word_set(
    """i im ill ima imma we will shall am hereby gonna going to now so and then also but ok okay well anyway anyways
    therefore thus just random randomly serious official officially confirm omgus policy pressure hammer lets oh yeah
    ik dus en maar dan nu mijn ich und aber jetzt daher deshalb meine ja wiec zatem moj oddaje"""
)
# What makes it somebody else's vote, or one that is not cast.
_NOT_CAST = word_set(
    """not dont never wont cant didnt wouldnt cannot no would might could if fake pseudo mock imaginary mental
    intent intend willing tempted last previous
    your his her their whose why said says wrote example niet geen als zou nicht keine wenn wurde nie jesli"""
)
_LINK = word_set("for on to op voor ik ich fur fuer gegen auf na przeciw goes gaat naar geht an")
_OF_THE_VOTE = word_set(
    """count counts counter tally history analysis record log total totals summary stands stays remains is was has
    stand telling"""
)
_OTHERWISE = word_set("or and & of en oder und albo lub i")
_DENIALS = word_set("not niet nicht zu nie")  # After the name: "ich stimme Rosa zu".
_SELF = word_set("me myself self mezelf mijzelf mich siebie")
_FUTURE = re.compile(r"\b(?:will|i['’]?ll|shall|gonna|going to) (?:\w+ )?$", re.IGNORECASE)
_CONDITION = word_set("if unless when once after")
_LATER = re.compile(
    r"\b(?:tomorrow|tonight|later|soon|in (?:\d+|an?|a few) ?(?:h|hours?|min\w*|days?)|morgen|straks|spater|jutro)\b"
)
_NOBODY = re.compile(
    r"(?:no ?(?:lynch\w*|lunch|elim\w*|hang\w*|exec\w*|kill|one|body|vote)|not? to lynch|none|nl|sleep|skip|abstain"
    r"|niemand\w*|geen (?:lynch|ophanging)|blanco|kein\w* (?:lynch\w*)|keine[nr]|enthaltung|nikt|nikogo|bez linczu)\b"
)


class VoteKind(StrEnum):
    VOTE = auto()
    UNVOTE = auto()
    NOBODY = auto()
    UNCLEAR = auto()


@dataclass(frozen=True)
class TypedVote:
    kind: VoteKind
    candidates: Names = ()  # Whom an unclear vote may mean, or whom an unvote names.
    is_exact: bool = False  # The name was typed whole.

    @property
    def target(self) -> str | None:
        return self.candidates[0] if self.kind == VoteKind.VOTE else None


class _Post(NamedTuple):
    text: str
    bold: str  # "b" under each bold character.


def read_vote(
    text: str, names: Sequence[str], *, sender: str, language: str, former: Mapping[str, str] | None = None
) -> TypedVote | None:
    """The last vote or unvote in the writer's own words. `former` maps a seat's earlier names to its present one."""
    try:
        return typed_vote_in(parse(with_names_unstruck(text, names)), player_names(names, former, language), sender)
    except MarkupError:
        return None


def typed_vote_in(document: Document, players: PlayerNames, sender: str) -> TypedVote | None:
    post, last = own_text(document), None
    commands = _possible_commands(post)
    after_unvote = -REACH
    for command, following in zip(commands, [*commands[1:], None], strict=False):
        end = min(following.start() if following else len(post.text), command.end() + REACH)
        if players.spelt_out_at(tokenize(post.text[command.end() : command.end() + REACH]), 0)[0]:
            end = command.end() + REACH  # The name may hold a command's word.
        follows_unvote = "\n" not in post.text[after_unvote : command.start()] if after_unvote >= 0 else False
        vote = None if command["suspicion"] else _read_command(post, command, end, follows_unvote, players, sender)
        after_unvote = command.end() if vote and vote.kind == VoteKind.UNVOTE else -REACH
        if vote and not _leaves_standing(vote, last):
            last = vote
    return last


def _possible_commands(post: _Post) -> list[re.Match[str]]:
    """Leaves out, cheaply, each plain "vote" in the middle of a sentence."""
    commands: list[re.Match[str]] = []
    for command in _COMMAND.finditer(post.text):
        start, end = command.span()
        is_marked = post.bold[end - 1] == "b" or command["prefix"] or _COLON.match(post.text, end)
        follows_unvote = commands and commands[-1]["unvote"] and start - commands[-1].end() < REACH
        is_word = command["vote"] or command["verb"]
        if not is_word or is_marked or follows_unvote or _SENTENCE_END.search(post.text[max(0, start - 9) : start]):
            commands.append(command)
    return commands[-MOST_COMMANDS:]


def _leaves_standing(vote: TypedVote, earlier: TypedVote | None) -> bool:
    """Whether this unvotes somebody else than was just voted for: "Vote: Ann, unvote Bob"."""
    names_another = bool(earlier and earlier.target and vote.candidates and earlier.target not in vote.candidates)
    return vote.kind == VoteKind.UNVOTE and names_another


def _read_command(
    post: _Post, command: re.Match[str], end: int, follows_unvote: bool, players: PlayerNames, sender: str
) -> TypedVote | None:
    after = post.text[command.end() : end]
    if command["tag"]:
        return _read_tag(command, after, players, sender)
    start, colon = command.start(), _COLON.match(after)
    is_bold = post.bold[command.end() - 1] == "b"
    if not (command["prefix"] or _is_cast(post, command, bool(colon), follows_unvote)):
        return None
    line = post.text[max(0, start - REACH) : start].rpartition("\n")[2]
    if _is_reported(line, after, players):
        return None
    rest = _rest_of_command(post, command.end() + (colon.end() if colon else 0), end, is_bold or bool(colon))
    words = [token.word for token in tokenize(PAUSE.split(rest)[0])[:-1]]
    if not (colon or command["prefix"]) and _is_promised(line, words, players):
        return None
    is_marked = is_bold or bool(command["prefix"])
    is_set_off = is_marked or command[0][0].isupper() or post.text[start - 1 : start] in ("", "\n")
    is_certain = is_set_off if colon else is_marked and len(words) < 4
    vote = _read_target(rest, players, sender, is_certain=is_certain)
    if command["unvote"]:
        if not (colon or command["prefix"]) and _addresses_a_player(line, players):
            return None
        stands_alone = is_marked or colon or not words or vote.is_exact or words[0] in _OTHERWISE
        return TypedVote(VoteKind.UNVOTE, vote.candidates) if stands_alone else None
    if not colon and words and (words[-1] in _DENIALS or (words[0] in _OF_THE_VOTE and not vote.is_exact)):
        return None
    if not colon and rest.rstrip().endswith("?"):
        return None
    if not (is_marked or colon or follows_unvote) and (PAUSE.search(rest.rstrip(" .!")) or not _is_all_name(words)):
        return None
    if vote.kind != VoteKind.UNCLEAR or vote.candidates:
        return vote
    is_whole_run = is_marked and 0 < len(words) < 3 and "b" in post.bold[command.end() + 1 : command.end() + 2]
    return vote if command["vote"] and ((colon and is_certain) or command["prefix"] or is_whole_run) else None


def _read_tag(command: re.Match[str], after: str, players: PlayerNames, sender: str) -> TypedVote:
    inside = command["value"] or (after.partition("\n")[0] if command["inside"] is None else command["inside"])
    vote = _read_target(inside, players, sender, is_certain=True)
    if not vote.is_exact or not vote.target:
        vote = _read_target(_REPEATED_VERB.sub("", inside), players, sender, is_certain=True)
    is_unvote = command["tag"][0] in "uU" or inside.strip().lower() == "unvote"
    return TypedVote(VoteKind.UNVOTE, vote.candidates) if is_unvote else vote


def _is_all_name(words: list[str]) -> bool:
    """Whether a plain line without a colon holds too little to be talk."""
    return len([word for word in words if word not in _LINK]) < 3 and not REASON.intersection(words[1:])


def _is_cast(post: _Post, command: re.Match[str], has_colon: bool, follows_unvote: bool) -> bool:
    """Whether the word stands as a command, and not in a sentence about voting."""
    start = command.start()
    before = post.text[max(0, start - REACH) : start]
    clause = _CLAUSE_START.sub("", before)
    lead = [token.word for token in tokenize(clause)[:-1]]
    if before.endswith(('"', "“", "„", "'")) or before.rpartition("\n")[2].lstrip().startswith(">"):
        return False
    if follows_unvote and (has_colon or not _NOT_CAST.intersection(lead[-1:])) and len(lead) < 5:
        return True
    if post.bold[command.end() - 1] != "b":
        is_shouted = has_colon and command[0].isupper() and not _NOT_CAST.intersection(lead[-2:])
        starts_line = not before.rpartition("\n")[2].strip(" \t*_-•")
        may_follow_sentence = has_colon or command["unvote"]
        is_led_in = has_colon and bool(command["vote"]) and _LEAD_IN.issuperset(lead)
        starts = starts_line or (may_follow_sentence and _SENTENCE_END.search(before))
        return bool(is_shouted or is_led_in or (starts and not (command["verb"] and command[0].isascii())))
    bold_from = len(post.bold[start - len(clause) : start].rstrip("b"))
    bold_lead = [token.word for token in tokenize(clause[bold_from:])[:-1]]
    if has_colon:
        return not _NOT_CAST.intersection(bold_lead[-2:])
    if command["vote"] and "b" not in post.bold[command.end() + 1 : command.end() + 2]:
        return _LEAD_IN.issuperset(lead)  # The word alone may be bold for emphasis.
    return (_LEAD_IN.issuperset(bold_lead) or lead[-1] == "unvote") and not _NOT_CAST.intersection(lead[-1:])


def _is_reported(line: str, after: str, players: PlayerNames) -> bool:
    """Whether the line credits the vote to a player, as in a copied list of votes: "Ann: Vote: Bob"."""
    tokens = tokenize(line)
    named, end = players.spelt_out_at(tokens, 0)
    rest = [token.word for token in tokens[end:-1]]
    credits = rest in (["wrote"], ["said"]) or (not rest and ":" in tokens[-1].gap)
    return bool(named) and credits and "@" not in line and named != players.spelt_out_at(tokenize(after), 0)[0]


def _is_promised(line: str, words: list[str], players: PlayerNames) -> bool:
    """Whether the vote is only announced: "I will vote Ann in 24 hours", "I'll unvote if she claims"."""
    said = words[players.spelt_out_at(tokenize(" ".join(words)), 0)[1] :]
    said = list(takewhile(lambda word: word not in REASON - _CONDITION, said))
    return bool(_LATER.search(" ".join(said)) or (_FUTURE.search(line) and _CONDITION.intersection(said)))


def _addresses_a_player(line: str, players: PlayerNames) -> bool:
    """Whether only a name comes before the command, as in "Ann, unvote"."""
    tokens = tokenize(line)
    named, end = players.spelt_out_at(tokens, 0)
    return bool(named) and not tokens[end].word and tokens[end].gap.strip() == ","


def _rest_of_command(post: _Post, start: int, end: int, may_wrap: bool) -> str:
    """The rest of the bold text if the name is bold too, and else the rest of the line."""
    text = post.text[start:end]
    begin = start + len(text) - len(text.lstrip(None if may_wrap else " \t"))
    if "\n" in post.text[start:begin] and post.bold[begin : begin + 1] != "b" and post.text[start - 1] != ":":
        return ""
    line = post.text[begin:end].partition("\n")[0]
    bold_length = len(line) - len(post.bold[begin : begin + len(line)].lstrip("b"))
    if not any(letter.isalnum() for letter in line[:bold_length]):
        return line
    return line[:bold_length] + re.split(r"\W", line[bold_length:], maxsplit=1)[0]


def _read_target(text: str, players: PlayerNames, sender: str, *, is_certain: bool) -> TypedVote:
    if text.strip() in players.names:
        return TypedVote(VoteKind.VOTE, (text.strip(),), is_exact=True)
    tokens, start = tokenize(text), 0
    while tokens[start].word in _LINK and not players.spelt_out_at(tokens, start)[0]:
        start += 1
    named, end = players.spelt_out_at(tokens, start)
    is_exact = bool(named) and fold(named[0]) in fold(text)
    if (nobody := _NOBODY.match(" ".join(token.word for token in tokens[start:]))) and nobody[0].count(
        " "
    ) >= end - start:
        return TypedVote(VoteKind.NOBODY)
    if not named:
        if tokens[start].word in _SELF and sender in players.names:
            return TypedVote(VoteKind.VOTE, (sender,))
        named, end = loosely_named(tokens, start, players, is_certain)
        named = tuple(name for name in named if name != sender) or named
    following = tokens[end]
    is_listed = following.word in _OTHERWISE or "/" in following.gap
    second, second_end = players.spelt_out_at(tokens, end + (following.word in _OTHERWISE))
    if is_listed and not second and (word := tokens[end + (following.word in _OTHERWISE)]).word not in NO_NAME:
        second, second_end = players.shortened(word.typed), len(tokens) - 1
    if named and second and (following.word in ("or", "oder", "albo", "lub") or not tokens[second_end].word):
        named = tuple(dict.fromkeys(named + second)) if "(" not in following.gap else named
    return TypedVote(VoteKind.VOTE if len(named) == 1 else VoteKind.UNCLEAR, named, is_exact)


def own_text(document: Document) -> _Post:
    """Returns what stands outside quotes, spoilers and strikes, and which of it is bold."""
    pieces = list(_set_apart(_own_pieces(document.children)))
    text = "".join(text for text, _is_bold in pieces)
    bold = list("".join(("b" if is_bold else " ") * len(text) for text, is_bold in pieces))
    for starred in _STARRED.finditer(text):
        bold[starred.start(1) : starred.end(1)] = "b" * len(starred[1])
    return _Post(text, "".join(bold))


def _set_apart(pieces: Iterator[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    """Puts a blank between a plain word and a bold "Vote:" that touches it, unless they spell a command together."""
    plain = ""
    for text, is_bold in pieces:
        command = _COMMAND.match(text) if is_bold and plain[-1:].isalnum() else None
        if command and _COLON.match(text, command.end()) and not _COMMAND.fullmatch(plain.split()[-1] + command[0]):
            yield " ", False
        yield text, is_bold
        plain = "" if is_bold else text


def _own_pieces(nodes: list[Node]) -> Iterator[tuple[str, bool]]:
    """Each piece of text, and whether it is bold. A quote or spoiler leaves a line break, a strike a blank."""
    for node in nodes:
        if isinstance(node, Text) and node.own:
            yield node.text, node.style.bold
        elif isinstance(node, Text):
            yield " ", node.style.bold
        elif isinstance(node, BlockNode) and node.kind in ("cell", "heading"):
            yield from _own_pieces(node.children)
            yield " | ", False  # A row is one line, so "Ann | Vote: Bob" is no vote of the writer's.
        else:
            yield "\n", False
            if isinstance(node, BlockNode) and node.kind not in ("quote", "spoiler"):
                yield from _own_pieces(node.children)
                yield "\n", False
