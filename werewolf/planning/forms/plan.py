from copy import copy
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from werewolf.games.models import Game
from werewolf.planning.forms.calendar import CalendarSection
from werewolf.planning.forms.house_rules import HouseRulesSection
from werewolf.planning.forms.options import OptionsSection
from werewolf.planning.forms.roles import RolesSection
from werewolf.planning.forms.story import PlaceSection, StorySection
from werewolf.planning.rulesets.composed.form import BuilderSection
from werewolf.planning.setup_preview import SetupPreview
from werewolf.rulebook.rulesets.composed import COMPOSED


class PlanForm:
    """The whole announce form: all its sections, over one set of data."""

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        self.game = game
        self.story = StorySection(game, data)
        if data and "preview" in data:  # A title can wait until the game is announced.
            self.story.fields["title"].required = False
        self.place = PlaceSection(game, data)
        self.roles = (BuilderSection if game.ruleset == COMPOSED.id else RolesSection)(game, data)
        self.calendar = CalendarSection(game, data)
        self.options = OptionsSection(game, data)
        self.house = HouseRulesSection(game, data)
        self.sections = (self.story, self.place, self.roles, self.calendar, self.house, self.options)

    def is_valid(self) -> bool:
        if not all(section.is_valid() for section in self.sections):
            return False
        plan = self.plan()
        if plan["is_anonymous"] and len(plan["aliases"]) < plan["seat_count"]:
            message = _("Every seat needs an alias: {count} of {seats} so far.")
            self.options.add_error("own_aliases", message.format(count=len(plan["aliases"]), seats=plan["seat_count"]))
        return self.options.is_valid()

    def plan(self) -> dict[str, Any]:
        plan = {name: value for section in self.sections for name, value in section.plan().items()}
        return plan | {"aliases": self.options.aliases(plan["language"])}

    def preview(self, leader_id: object) -> SetupPreview:
        """Builds the preview of the roles and the calendar as they now stand, each if it makes sense."""
        game, preview = copy(self.game), SetupPreview(str(leader_id))
        for section, add in ((self.roles, preview.add_deck), (self.calendar, preview.add_deadlines)):
            if section.is_valid():
                vars(game).update(section.plan())
            if not section.errors:
                add(game)
        return preview
