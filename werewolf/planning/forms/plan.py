from copy import copy
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from werewolf.games.models import Game
from werewolf.planning.forms.calendar import CalendarSection
from werewolf.planning.forms.options import OptionsSection
from werewolf.planning.forms.roles import RolesSection
from werewolf.planning.forms.story import PlaceSection, StorySection
from werewolf.planning.setup_preview import SetupPreview


class PlanForm:
    """All the parts, over one set of data."""

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        self.game = game
        self.story = StorySection(game, data)
        self.place = PlaceSection(game, data)
        self.roles = RolesSection(game, data)
        self.calendar = CalendarSection(game, data)
        self.customs = OptionsSection(game, data)
        self.parts = (self.story, self.place, self.roles, self.calendar, self.customs)

    def is_valid(self) -> bool:
        if not all(part.is_valid() for part in self.parts):
            return False
        plan = self.plan()
        if plan["is_anonymous"] and len(plan["aliases"]) < plan["seat_count"]:
            message = _("Every seat needs an alias: {count} of {seats} so far.")
            self.customs.add_error("own_aliases", message.format(count=len(plan["aliases"]), seats=plan["seat_count"]))
        return self.customs.is_valid()

    def plan(self) -> dict[str, Any]:
        plan = {name: value for part in self.parts for name, value in part.plan().items()}
        return plan | {"aliases": self.customs.aliases(plan["language"])}

    def outlook(self) -> SetupPreview:
        """For the roles and the calendar as they now stand, each if it makes sense."""
        game, outlook = copy(self.game), SetupPreview()
        for part, add in ((self.roles, outlook.add_deck), (self.calendar, outlook.add_deadlines)):
            if part.is_valid():
                vars(game).update(part.plan())
            if not part.errors:
                add(game)
        return outlook
