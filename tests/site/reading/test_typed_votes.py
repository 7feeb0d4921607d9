"""Invented, model-labelled posts in the ways in which forum players vote."""

import pytest

from werewolf.games.reading import read_vote

NAMES = [
    *("Twistedspoon", "Maruchan", "Quiet Lighthouse", "oldgreyowl", "Nachtfalke88", "Mr. Pebble", "KoalaKing", "Rosa"),
    *("Martina", "the_last_biscuit", "Bram", "Bramble", "xXDuskXx", "Gl1tch", "VoteGoblin", "No Idea", "Zoë"),
]
CASES = {
    "tags and commands": [
        ("Rosa", "Enough. [vote]rosa[/vote] and that is that"),
        ("Rosa", "[v] Rosa [/v]"),
        ("Rosa", "[vote=Rosa]"),
        ("Rosa", "[vote]Vote: Rosa[/vote]"),
        ("Rosa", "[b]##Vote: Rosa[/b]"),
        ("Rosa", "fine /vote rosa"),
        ("Rosa", "**Vote: Rosa**"),
        ("unvote", "[unvote]Rosa[/unvote]"),
        ("unvote", "[vote]unvote[/vote]"),
        ("unvote", "##unvote"),
        ("unclear", "[vote][/vote]"),
    ],
    "bold": [
        ("Rosa", "so I am going to [b]vote Rosa[/b] for now"),
        ("Rosa", "[b]Vote[/b]: Rosa"),
        ("Rosa", "[b]Vote[/b] Rosa"),
        ("Rosa", "Vote: [b]Rosa[/b]"),
        ("Rosa", "[b]Vote:\nRosa[/b]"),
        ("Rosa", "[b]Vote:Rosa![/b] Why not?"),
        ("Rosa", "[b]vote - rosa[/b]"),
        ("Rosa", "[b]Random vote: Rosa[/b]"),
        ("Rosa", "[b]That does it, vote Rosa. Bram is next.[/b]"),
        ("Rosa", "[b]I vote for Rosa[/b]"),
        ("Rosa", "[b]Vtoe: Rosa[/b]"),
        ("Rosa", "[b]V[/b][b]ote: Ro[/b]sa"),
        ("Rosa", "[b]Vote: [s]Bram[/s] Rosa[/b]"),
        ("Rosa", "[b]Vote: Rosa[/b] Bram can wait"),
        ("Rosa", "[b]Vote: Rosa (L-1)[/b]"),
        ("Rosa", "[b]Vote: Rosa, Bram is her partner[/b]"),
        ("Rosa", "[b]Vote: Rosa and FoS: Bram[/b]"),
        ("Rosa", "[b]Vote: Rosa\nMod: vote count please[/b]"),
        ("Rosa", "[b]Vote: that liar Rosa[/b]"),
        ("Rosa", "Why not [b]Vote: Rosa[/b]"),
    ],
    "plain": [
        ("Rosa", "That was scummy. Vote: Rosa"),
        ("Rosa", "that was scummy VOTE: Rosa"),
        ("Rosa", "Hmm.\nvote rosa"),
        ("unvote", "UNVOTE:"),
        ("unvote", "Fair enough. Unvote."),
    ],
    "unvote and vote": [
        ("Rosa", "[b]unvote vote rosa[/b]"),
        ("Rosa", "[b]Unvote/Vote: Rosa[/b]"),
        ("Rosa", "[b]Unvote: Bram Vote: Rosa[/b]"),
        ("Rosa", "[b]Unvote Quiet Lighthouse and vote Rosa[/b]"),
        ("Rosa", "[b]unvote if needed, vote: rosa[/b]"),
        ("Rosa", "[b]Unvote.[/b] [b]Vote Rosa.[/b]"),
        ("Rosa", "Unvote, vote Rosa"),
        ("Rosa", "UNVOTE: Bram VOTE: Rosa"),
        ("Rosa", "[b]Vote: Rosa, unvote Bram[/b]"),
        ("Rosa", "[b]Vote: Bram[/b]\nNo.\n[b]Vote: Rosa[/b]"),
        ("unvote", "[b]Vote: Rosa[/b] Joking. [b]Un-vote Rosa[/b]"),
    ],
    "names": [
        ("Twistedspoon", "FoS: Maruchan\nVote: TS"),
        ("Twistedspoon", "[b]vote: spoon[/b]"),
        ("Twistedspoon", "[b]vote: twisted spoon[/b]"),
        ("Twistedspoon", "[b]vote: Twisty[/b]"),
        ("Quiet Lighthouse", "[b]Vote: QL[/b]"),
        ("Quiet Lighthouse", "[b]Vote: Q.L.[/b]"),
        ("Quiet Lighthouse", "[b]Vote: Lighthuose[/b]"),
        ("Quiet Lighthouse", "[b]Vote: Quite Lighthouse[/b]"),
        ("oldgreyowl", "[b]Vote: OGO[/b]"),
        ("oldgreyowl", "[b]Vote: owl[/b]"),
        ("Nachtfalke88", "[b]Vote: nacht[/b]"),
        ("Nachtfalke88", "[b]Vote: N88[/b]"),
        ("Nachtfalke88", "[b]Vote: Nachtfalke89[/b]"),
        ("Mr. Pebble", "[b]Vote: Mr Pebbles[/b]"),
        ("Mr. Pebble", "[b]Vote: MrP[/b]"),
        ("KoalaKing", "[b]vote kk for lurking[/b]"),
        ("the_last_biscuit", "[b]Vote: the biscuit[/b]"),
        ("the_last_biscuit", "[b]Vote: TLB[/b]"),
        ("xXDuskXx", "[b]Vote: dusk[/b]"),
        ("Gl1tch", "[b]Vote: Glitch[/b]"),
        ("VoteGoblin", "[b]Vote: Vote Goblin[/b]"),
        ("No Idea", "[b]Vote: No Idea[/b]"),
        ("Zoë", "[b]Vote: myself[/b]"),
        ("Rosa", "[b]Vote: Martin[/b]"),
        ("Rosa", "[b]Vote: Martin/Rosa[/b]"),
    ],
    "other languages": [
        ("Rosa", "Ik twijfel, maar [b]ik stem op Rosa[/b]."),
        ("Rosa", "[b]Ich wähle Rosa[/b]"),
        ("Rosa", "[b]Meine Stimme geht an Rosa[/b]"),
        ("Rosa", "Głos: Rosa"),
        ("unvote", "[b]Ich ziehe meine Stimme zurück[/b]"),
        ("unvote", "[b]Wycofuję głos[/b]"),
        (None, "[b]Ich stimme Rosa zu[/b]"),
        (None, "[b]Ik stem niet op Rosa[/b]"),
        (None, "[b]Ich wähle Rosa nicht[/b]"),
    ],
    "no hanging": [
        ("nobody", "[b]Vote: No-Lynch[/b]"),
        ("nobody", "[b]vote no elimination[/b]"),
        ("nobody", "Stem: niemand"),
    ],
    "asked back": [
        ("unclear", "[b]Vote: Bra[/b]"),
        ("unclear", "[b]Vote: Rosa or Bram[/b]"),
        ("unclear", "[b]Vote: Rosa, Bram[/b]"),
        ("unclear", "[b]Vote: anyone but Rosa[/b]"),
        ("unclear", "[b]Vote: the mod[/b]"),
        ("unclear", "[b]Vote: Rosalinde[/b]"),
        ("unclear", "[b]Vote Zacharias[/b]"),
    ],
    "no vote": [
        (None, "[quote=Bram][b]Vote: Rosa[/b][/quote] Why?"),
        (None, "> Vote: Rosa\nWhy?"),
        (None, 'He opened with "Vote: Rosa" and left.'),
        (None, "Bram: Vote: Rosa\nMartina: Vote: Bram"),
        (None, "[b]Vote Count[/b]\nRosa (2): Bram, Martina\n[b]Not voting:[/b] Zoë"),
        (None, "[b]HoS: Rosa[/b]"),
        (None, "[b]Fake vote: Rosa[/b]"),
        (None, "[b]Nobody should vote Rosa yet[/b]"),
        (None, "[b]Please don't unvote[/b]"),
        (None, "Vote Rosa if you want to lose."),
        (None, "Vote Rosa? Never."),
        (None, "Unvote him before someone hammers."),
        (None, "I will unvote when she answers."),
        (None, "My [b]vote[/b] stays where it is."),
        (None, "Voting Rosa is a mistake."),
    ],
}


def meaning(text):
    vote = read_vote(text, NAMES, sender="Zoë", language="en", former={"Martin": "Rosa"})
    return vote and (vote.target or vote.kind)


@pytest.mark.parametrize("kind", CASES)
def test_a_typed_vote_is_read_as_its_writer_meant_it(kind):
    assert [(text, meaning(text)) for meant, text in CASES[kind] if meaning(text) != meant] == []
