"""The rules of one game, made from the same setup and house rules by which the site runs it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from game_core import Setup, rules_for
from werewolf.games.models import Game
from werewolf.rulebook import HouseRules, Schedule, rulebook_for
from werewolf.rulebook.schedules import LATE, duration
from werewolf.rulebook.terms import Rule


class RulesSection(NamedTuple):
    title: str
    lines: list[str]


def sections_of(game: Game, setup: Setup) -> list[RulesSection]:
    rulebook, schedule = rulebook_for(game), Schedule.from_json(game.calendar)
    house = HouseRules.from_json(game.house_rules)
    gap = schedule.late_step if LATE in rulebook.steps else schedule.gap_minutes
    blanks = {"gap": duration(gap), "shot": duration(schedule.shot_minutes)}
    sections = [
        RulesSection(str(title), [rule.text.format(**blanks) for rule in rules if _holds(rule, setup)])
        for title, rules in rulebook.rule_texts
    ]
    sections += [
        RulesSection(_("Deadlines"), list(_deadlines(game, house, schedule))),
        RulesSection(_("Players who go quiet"), list(_idling(house))),
        RulesSection(_("House rules"), [*_cap(house), *_posting(game, house, schedule), *_secrets(game)]),
    ]
    return [section for section in sections if section.lines]


def _holds(rule: Rule, setup: Setup) -> bool:
    in_deck = not rule.roles or any(role in setup.deck for role in rule.roles)
    options = {option.id: option.default for option in rules_for(setup).options} | dict(setup.options)
    has_option = rule.option is None or options[rule.option[0]] == rule.option[1]
    return in_deck and has_option and (rule.when is None or bool(rule.when(setup)))


def _deadlines(game: Game, house: HouseRules, schedule: Schedule) -> Iterator[str]:
    if game.is_practice:
        yield _("A practice game has no deadlines: you move it on yourself.")
        return
    yield schedule.describe()
    if house.vote_grace_seconds:
        yield _(
            "Votes still count for {votes} seconds after the day's deadline. Posts are taken for {posts} seconds, "
            "but a later vote in one does not count."
        ).format(votes=house.vote_grace_seconds, posts=house.post_grace_seconds)
    if game.story_wait_minutes:
        wait = duration(game.story_wait_minutes)
        yield _("A result can wait for the leader's story (at most: {time}).").format(time=wait)
    yield _("If the site seems to have been out of reach, the game is put on hold, so that nobody is punished for it.")
    if house.misses_for_red_card:
        yield _(
            "If you skip a required vote or night action, you miss that round. Missed round number {warning} brings a "
            "warning, and number {card} a red card, which keeps you out of the next game. You can send the leader an "
            "excuse. Missed rounds stay private until the end."
        ).format(warning=house.misses_for_warning, card=house.misses_for_red_card)


def _idling(house: HouseRules) -> Iterator[str]:
    if house.idlers == "nothing":
        return
    wait = duration(house.prod_after_hours * 60)
    yield _("If you do not post in the game thread for a while ({time}), you get a prod.").format(time=wait)
    grace = duration(house.hours_after_prod * 60)
    if house.idlers == "replace":
        yield _("If you still do not post ({time} more), the leader is asked to replace you.").format(time=grace)
    elif house.idlers == "eliminate":
        yield _(
            "If you still do not post ({time} more), you are removed from the game. If that would befall many players "
            "at once, the leader decides."
        ).format(time=grace)
    yield _("Only daytime counts: no nights, days off, pauses or outages, and no time while a player is away.")


def _cap(house: HouseRules) -> Iterator[str]:
    if house.post_cap:
        yield _(
            "Posts for each player in the game thread, in each phase: at most {limit}. The cap is lifted {time} "
            "before the deadline, and it never stops a vote."
        ).format(limit=house.post_cap, time=duration(house.cap_lifted_minutes))


def _posting(game: Game, house: HouseRules, schedule: Schedule) -> Iterator[str]:
    if game.is_anonymous:
        yield _("Everyone plays under an alias. Do not tell anyone yours, or guess aloud at another's.")
    else:
        yield _("Players cannot send each other private messages while the game runs.")
        if house.night_ban and not game.is_practice:
            yield _(
                "At night the living do not post in other public threads either, until the day begins or, at the "
                "latest, {time} the next morning."
            ).format(time=f"{schedule.day_starts:%H:%M}")
        if house.locks_names and not game.is_practice:
            yield _("You cannot change your name or signature during the game.")
        elif not game.is_practice:
            yield _("You cannot change your name during the game.")
    if house.typed_votes:
        yield _("“Vote: Anna” in bold or on a line of its own counts as a blue vote.")
    if house.farewell_length:
        yield _("The dead get one farewell post of up to {limit} characters, before the next deadline.").format(
            limit=house.farewell_length
        )
    else:
        yield _("The dead do not post in the game thread.")
    if house.outsiders_may_bookmark:
        yield _("Outsiders may post only a bookmark (“tvp”) in the game thread.")
    if game.allows_editing:
        yield _("You can edit your posts while you live.")
    else:
        yield _("Posts in the game thread cannot be edited.")
    if game.allows_reactions:
        yield _("By day the living can react to posts with an emoji.")


def _secrets(game: Game) -> Iterator[str]:
    if game.series and not game.is_anonymous and rulebook_for(game).first_victim_option:
        yield _("In the series “{series}”, the first victim of the previous game cannot be attacked first.").format(
            series=game.series.name
        )
    if game.dead_see_roles:
        yield _("The dead can see everyone's role.")
    yield _("When the game ends, everything is revealed: roles, votes, night actions, team rooms and aliases.")
