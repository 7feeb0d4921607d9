"""The roles as the catalogue lists and finds them."""

from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from forum.markup import fold
from game_core.rulesets.composed import ROLES, Ability
from werewolf.rulebook.rulesets.composed.cards import ability_name, ability_text
from werewolf.rulebook.rulesets.composed.names import ROLE_NAMES

ACTING, INVESTIGATING, STANDING = _("Roles that act"), _("Investigators"), _("Passive roles")


class CatalogueRole(NamedTuple):
    id: str
    glyph: str
    name: str
    text: str
    group: str

    @property
    def searched(self) -> str:
        """The id is in it, because hosts know the English names in any language."""
        return f"{self.name} {self.id.replace('_', ' ')} {self.text}"


def entry_for(ability: Ability) -> CatalogueRole:
    group = INVESTIGATING if ability.finds else ACTING if ability.acts or ability.targets else STANDING
    name = capfirst(ability_name(ability))
    return CatalogueRole(ability.role, ROLE_NAMES[ability.role][0], name, ability_text(ability), str(group))


def search(query: str = "") -> list[CatalogueRole]:
    """Lists the roles that have every word of the query, by group and name."""
    words, groups = [fold(word) for word in query[:100].split()], [str(ACTING), str(INVESTIGATING), str(STANDING)]
    found = [role for role in map(entry_for, ROLES.values()) if all(word in fold(role.searched) for word in words)]
    return sorted(found, key=lambda role: (groups.index(role.group), fold(role.name)))
