"""Why a move or a setup is refused: a code and parameters, which the site puts into words."""

from enum import StrEnum


class Why(StrEnum):
    GAME_OVER = "game_over"
    LATE = "late"  # written for a step that has closed
    DEAD = "dead"
    NOT_ASKED = "not_asked"
    THREAD_CLOSED = "thread_closed"
    VOTE_IS_FINAL = "vote_is_final"  # target
    WRONG_COUNT = "wrong_count"  # count
    YOURSELF = "yourself"
    SAME_TWICE = "same_twice"
    TARGET_DEAD = "target_dead"  # target
    TARGET_BARRED = "target_barred"  # target: one of `Ask.barred`
    TARGET_NOT_LEGAL = "target_not_legal"  # target
    NO_SUCH_SEAT = "no_such_seat"
    NO_SUCH_ANSWER = "no_such_answer"
    NO_SUCH_MISS = "no_such_miss"
    NO_SUCH_SIDE = "no_such_side"
    NOTHING_TO_RETRACT = "nothing_to_retract"


class Flaw(StrEnum):
    UNKNOWN_RULESET = "unknown_ruleset"  # ruleset
    SEAT_COUNT = "seat_count"  # seats, least, most
    DECK_SIZE = "deck_size"  # cards, needed
    UNKNOWN_ROLE = "unknown_role"  # role
    ROLE_COUNT = "role_count"  # role, count, allowed
    BAD_CUSTOM_ROLE = "bad_custom_role"  # role
    UNKNOWN_OPTION = "unknown_option"  # option
    BAD_OPTION = "bad_option"  # option, value
    ALREADY_WON = "already_won"  # side


class RulesError(Exception):
    def __init__(self, code: str, **params: object) -> None:
        super().__init__(code)
        self.code = code
        self.params = params


class Refusal(RulesError):
    """A move that the rules do not allow. Its code is a `Why`."""


class SetupError(RulesError):
    """A setup that cannot be dealt. Its code is a `Flaw`."""
