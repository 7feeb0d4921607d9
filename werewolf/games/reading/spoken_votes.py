"""Finds a vote that is only said in a sentence, such as "I vote Anna". It counts nowhere, and is asked back."""

import re
from collections.abc import Mapping, Sequence

from forum.markup import MarkupError, parse
from werewolf.games.reading.tokens import with_names_unstruck
from werewolf.games.reading.typed_votes import REACH, TypedVote, VoteKind, own_text, read_vote

MOST_SENTENCES = 5
_I_VOTE = re.compile(
    rf"""(?: ^ | [.!?…][ ] ) [ ]*
        (?: (?:ok|okay|oké|well|so|then|now|dus|dan|nou|nu|gut|also|dann|jetzt|no|to|więc) ,?[ ] ){{0,2}}
        (?: i(?:['’]?ll|[ ]will)?[ ]vote | i(?:['’]?m|[ ]am)[ ]voting | voting(?=(?:[ ]\S+){{1,2}}[ ]*$)
          | my[ ]vote[ ]goes | i[ ](?:change|switch|move)[ ]my[ ]vote
          | ik[ ]stem | stem[ ]ik | mijn[ ]stem[ ]gaat | (?:ik[ ])?(?:verander|wijzig)[ ](?:ik[ ])?(?:mijn|m'n)[ ]stem
          | (?:ich[ ]stimme|stimme[ ]ich)(?=[ ](?:f[üu]e?r|gegen)\b) | ich[ ]wähle | wähle[ ]ich
          | meine[ ]stimme[ ]geht | (?:ich[ ])?(?:ändere|wechsle)[ ](?:ich[ ])?meine[ ]stimme
          | (?:ja[ ])?g[łl]osuj[ęe] | m[óo]j[ ]g[łl]os[ ]idzie | zmieniam[ ](?:(?:sw[óo]j|m[óo]j)[ ])?g[łl]os )
        [ ] (?! (?:with|met|mee|in[ ]met|mit|ze?|maybe|misschien|vielleicht|może)\b )  # Agreement, or doubt.
        (?= (?P<rest>[^\n\[]{{1,{REACH}}}) )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def read_spoken_vote(
    text: str, names: Sequence[str], *, sender: str, language: str, former: Mapping[str, str] | None = None
) -> TypedVote | None:
    """Returns the vote that the writer last says, in their own words, that they cast."""
    try:
        own = own_text(parse(with_names_unstruck(text, names))).text
    except MarkupError:
        return None
    for rest in reversed(_I_VOTE.findall(own)[-MOST_SENTENCES:]):
        vote = read_vote(f"[b]I will vote {rest}[/b]", names, sender=sender, language=language, former=former)
        if vote and (vote.candidates or vote.kind == VoteKind.NOBODY):
            return vote
    return None
