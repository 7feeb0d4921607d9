"""What follows a death: grief, the hunter's shot and the apprentice's promotion."""

from game_core.asks import Ask
from game_core.events import NobodyDied, Promoted
from game_core.log_writer import LogWriter
from game_core.phases import Pace
from game_core.rulesets.weerwolven.roles import INHERITED, PACK, lovers


def kill_surviving_lover(writer: LogWriter) -> None:
    pair = lovers(writer.state)
    if any(seat in writer.state.dead for seat in pair):
        for seat in pair:
            writer.kill(seat, "grief")


def shoot_or_ask_hunter(writer: LogWriter, hunter: int) -> bool:
    """Fire a fallen hunter's standing order, or else ask him. Returns whether the round must wait for him."""
    state = writer.state
    order = state.standing.get(("shoot", hunter))
    if order and order.targets[0] in state.alive:
        writer.explain("shot_by_order", by=hunter, target=order.targets[0])
        shoot(writer, order.targets[0])
        return False
    if not state.alive:
        return False
    writer.open_step("shot", Pace.SHOT, thread_open=False, ends_when_answered=True)
    writer.ask(Ask("shoot", (hunter,), state.alive, may_be_empty=True, posthumous=True))
    return True


def shoot(writer: LogWriter, target: int | None) -> None:
    if target is None:
        writer.announce(NobodyDied("no_shot"))
    else:
        writer.kill(target, "shot")
        kill_surviving_lover(writer)


def promote_apprentice(writer: LogWriter) -> None:
    """Give a living apprentice the role of the first dead player whose role can be inherited.

    An apprentice who is still one has seen no such death before this chain, so the first of all is his.
    """
    state = writer.state
    vacant = [death.role for death in state.deaths if death.role in INHERITED]
    for apprentice in state.living("apprentice") if vacant else ():
        writer.tell([apprentice], Promoted(apprentice, vacant[0]))
        if vacant[0] == "traitor":
            writer.show_roles([apprentice], state.holders(*PACK))
