"""Reads what a message to the leader chooses."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from werewolf.games.reading.grammar import Labels, Term, grammar, likely_language, terms_of
from werewolf.games.reading.player_names import Names, player_names
from werewolf.games.reading.statements import Statement, statements_in
from werewolf.games.reading.tokens import own_text, tokenize

_VOTE_TAG = re.compile(r"\[(vote|v|unvote|uv)(?:=([^\]\n]{1,60}))?\](?:([^\[\n]{0,60})\[/\1\])?", re.IGNORECASE)
_VERB_ALONE = re.compile("I?M*Y?[VG]")


class Message(NamedTuple):
    statements: list[Statement]
    mentioned: Names  # Everyone whose whole name is in it. That alone is no evidence of a choice.
    reply: bool | None  # Whether it is a plain yes or a plain no.
    verbs: tuple[frozenset[str], ...] = ()  # The cues of each verb in it.
    is_verb_alone: bool = False  # As in "I commute", which answers an ask without a target.


def read_message(
    text: str,
    names: Sequence[str],
    *,
    sender: str,
    language: str,
    former: Mapping[str, str] | None = None,
    labels: Labels = (),
    with_cards: bool = False,
) -> Message:
    """The site's `labels` are read as verbs in any language. `with_cards` reads numbers as centre cards."""
    if text.strip() in names:
        name = text.strip()
        return Message([Statement(((name,),), is_bare=True, is_plain=True)], (name,), None)
    tokens = tokenize(_without_vote_tags(own_text(text)))
    spoken = likely_language(tokens, language)
    players = player_names(names, former, spoken)
    terms = terms_of(tokens, grammar(spoken, labels, with_cards), players, sender)
    mentioned = dict.fromkeys(name for term in terms if term.is_exact for name in term.names if name != sender)
    verbs = tuple(term.cues for term in terms if term.cues and term.mark in "VG")
    is_verb_alone = bool(_VERB_ALONE.fullmatch("".join(term.mark for term in terms if term.mark not in "_phgy.,:")))
    return Message(statements_in(terms, sender), tuple(mentioned), _reply(terms), verbs, is_verb_alone)


def read_name(text: str, names: Sequence[str], *, sender: str, language: str) -> list[str]:
    """The candidates: one is a choice, several are a question back, and none is no choice."""
    statements = read_message(text, names, sender=sender, language=language).statements
    statement = last_word([each for each in statements if not each.cues or frozenset.intersection(*each.cues)])
    if statement is None or statement.withdraws or (len(statement.names) == 1 and not statement.is_sure):
        return []
    return list(statement.names)


def last_word(statements: Sequence[Statement]) -> Statement | None:
    """What several statements about one ask come to. If they differ, and none corrects the others, it is not sure."""
    result = None
    for statement in statements:
        if result is None or result.withdraws or statement.corrects:
            result = statement
        elif statement.withdraws:
            result = result if statement.names and statement.names != result.names else replace(statement, targets=())
        elif (statement.targets, statement.cards) != (result.targets, result.cards):
            is_list = statement.is_bare and result.is_bare and statement.is_sure and result.is_sure
            targets, cards = result.targets + statement.targets, result.cards + statement.cards
            is_sure = is_list and bool(statement.targets or statement.cards) and bool(result.targets or result.cards)
            result = replace(statement, targets=targets, cards=cards, is_sure=is_sure, is_plain=False)
    return result


def _without_vote_tags(text: str) -> str:
    """Spells out "[vote]Ann[/vote]" as "vote: Ann", so that the sentence around it still decides whether it counts."""
    return _VOTE_TAG.sub(lambda tag: f" {'un' * (tag[1][0] in 'uU')}vote: {tag[2] or tag[3] or ''}", text)


def _reply(terms: Sequence[Term]) -> bool | None:
    shape = "".join(term.mark for term in terms if term.mark not in "_phg.,")
    if shape and not shape.strip("y"):
        return True
    return False if shape[:1] in ("n", "j") or shape == "!" else None
