"""Finds a vote that is only said in a sentence, such as "I vote Anna". It counts nowhere, and is asked back."""

import re
from collections.abc import Mapping, Sequence

from forum.markup import MarkupError, parse
from werewolf.games.reading.player_names import Names
from werewolf.games.reading.tokens import with_names_unstruck
from werewolf.games.reading.typed_votes import REACH, own_text, read_vote

MOST_SENTENCES = 5
_I_VOTE = re.compile(
    rf"""(?: ^ | [.!?…][ ] ) [ ]*
        (?: (?:ok|okay|oké|well|so|then|now|dus|dan|nou|nu|gut|also|dann|jetzt|no|to|więc) ,?[ ] ){{0,2}}
        (?: i[ ]vote | i(?:['’]?m|[ ]am)[ ]voting | my[ ]vote[ ]goes | ik[ ]stem | stem[ ]ik | mijn[ ]stem[ ]gaat
          | ich[ ](?:stimme|wähle) | (?:stimme|wähle)[ ]ich | meine[ ]stimme[ ]geht
          | (?:ja[ ])?g[łl]osuj[ęe] | m[óo]j[ ]g[łl]os[ ]idzie )
        [ ] (?= (?P<rest>[^\n\[]{{1,{REACH}}}) )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def read_spoken_vote(
    text: str, names: Sequence[str], *, sender: str, language: str, former: Mapping[str, str] | None = None
) -> Names:
    """Returns whom the writer last says, in their own words, that they vote for."""
    try:
        own = own_text(parse(with_names_unstruck(text, names))).text
    except MarkupError:
        return ()
    for rest in reversed(_I_VOTE.findall(own)[-MOST_SENTENCES:]):
        vote = read_vote(f"[b]vote {rest}[/b]", names, sender=sender, language=language, former=former)
        if vote and vote.candidates:
            return vote.candidates
    return ()
