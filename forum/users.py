"""Names the project's user model for type checkers. Import it under `TYPE_CHECKING`; code uses `get_user_model`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from werewolf.accounts.models import User

__all__ = ["User"]
