"""What a typed message means: a sign-up, a name, a vote in colour. When in doubt, a reader reads nothing."""

from werewolf.games.reading.choices import Targets, names_mentioned, read_name, read_names
from werewolf.games.reading.colour_votes import ColourVote, read_colour_vote
from werewolf.games.reading.remarks import is_bookmark, is_excuse, means_nobody, read_ask, read_numbers
from werewolf.games.reading.rulesets.cards import read_card
from werewolf.games.reading.rulesets.role_lists import RoleList, read_role_list
from werewolf.games.reading.signups import Signup, read_signup
from werewolf.games.reading.typed_votes import TypedVote, VoteKind, read_vote

__all__ = [
    "ColourVote",
    "RoleList",
    "Signup",
    "Targets",
    "TypedVote",
    "VoteKind",
    "is_bookmark",
    "is_excuse",
    "means_nobody",
    "names_mentioned",
    "read_ask",
    "read_card",
    "read_colour_vote",
    "read_name",
    "read_names",
    "read_numbers",
    "read_role_list",
    "read_signup",
    "read_vote",
]
