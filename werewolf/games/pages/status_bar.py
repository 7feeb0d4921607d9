"""The bar that stays on a phone's screen: the phase, the countdown, the leading votes and what the reader owes."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from forum.pages.fragments import fragment
from forum.pages.parts import address
from werewolf.games.context import GameContext
from werewolf.games.models import Game
from werewolf.games.pages.panels import Context

MOST_LEADING = 3


def status_bar(context: GameContext, thread_id: str, panel: Context) -> SafeString:
    """Renders the bar from the public phase and from what the panel shows, so it tells nothing more."""
    game, tally = context.game, panel.get("tally")
    is_running = game.status == Game.Status.RUNNING
    is_ticking = is_running and game.clock == Game.Clock.TICKING and not game.is_yet_to_open
    phase = context.words.phase(context.view().phase) if is_running else _("The deal")
    return fragment(
        "games/panels/status_bar.html",
        phase=_("Game over") if game.is_over else phase,
        deadline=game.deadline if is_ticking else None,
        awaits_result=is_ticking and context.view().step.pace == "gap",
        is_paused=is_running and game.clock in (Game.Clock.PAUSED, Game.Clock.HELD),
        leading=tuple((name, weight) for name, _votes, weight in tally.rows[:MOST_LEADING]) if tally else (),
        action=_action(context, thread_id, panel),
        moves_on=game.is_practice and not game.is_over and not (panel["seat"] and panel["seat"].owed),
    )


def _action(context: GameContext, thread_id: str, panel: Context) -> tuple[str, str] | None:
    """Returns the label and the address of the one thing that this reader should do next."""
    game, seat = context.game, panel["seat"]
    if game.is_over:
        return _("The replay"), address("archive:replay", game.pk)
    if seat and seat.owed:
        _question, label, where = seat.owed[0]
        page = "" if where == thread_id else f"{address('forum:thread', where)}?page=last"
        if where == game.thread_id:
            return label, f"{page and page + '&skip=1'}#sheet"
        return label, f"{page}#picker"
    if seat and seat.may_confirm:
        return _("Your role"), "#sheet"
    return None
