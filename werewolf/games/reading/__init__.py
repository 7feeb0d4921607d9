"""What a typed message means: a sign-up, a choice, a vote. When in doubt, a reader reads nothing."""

from werewolf.games.reading.choices import read_name
from werewolf.games.reading.colour_votes import ColourVote, read_colour_vote
from werewolf.games.reading.remarks import is_bookmark, is_excuse
from werewolf.games.reading.rulesets.cards import read_card
from werewolf.games.reading.rulesets.role_lists import RoleList, read_role_list
from werewolf.games.reading.signups import Signup, read_signup
from werewolf.games.reading.typed_votes import TypedVote, VoteKind, read_vote

__all__ = [
    "ColourVote",
    "RoleList",
    "Signup",
    "TypedVote",
    "VoteKind",
    "is_bookmark",
    "is_excuse",
    "read_card",
    "read_colour_vote",
    "read_name",
    "read_role_list",
    "read_signup",
    "read_vote",
]
