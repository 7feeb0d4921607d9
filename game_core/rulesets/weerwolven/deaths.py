"""What follows a death: grief, the hunter's shot and the apprentice's promotion."""

from game_core.asks import Ask
from game_core.events import NobodyDied, Promoted
from game_core.narrator import Narrator
from game_core.phases import Pace
from game_core.rulesets.weerwolven.roles import INHERITED, lovers


def grieve(narrator: Narrator) -> None:
    pair = lovers(narrator.state)
    if any(seat in narrator.state.dead for seat in pair):
        for seat in pair:
            narrator.kill(seat, "grief")


def arm_hunter(narrator: Narrator, hunter: int) -> bool:
    """Fire a fallen hunter's standing order, or else ask him. Returns whether the round must wait for him."""
    state = narrator.state
    order = state.standing.get(("shoot", hunter))
    if order and order.targets[0] in state.alive:
        narrator.explain("shot_by_order", by=hunter, target=order.targets[0])
        shoot(narrator, order.targets[0])
        return False
    if not state.alive:
        return False
    narrator.open_step("shot", Pace.SHOT, thread_open=False, ends_when_answered=True)
    narrator.ask(Ask("shoot", (hunter,), state.alive, may_be_empty=True, posthumous=True))
    return True


def shoot(narrator: Narrator, target: int | None) -> None:
    if target is None:
        narrator.announce(NobodyDied("no_shot"))
    else:
        narrator.kill(target, "shot")
        grieve(narrator)


def promote_apprentice(narrator: Narrator) -> None:
    """An apprentice who is still one has seen no such death before this chain, so the first of all is his."""
    state = narrator.state
    vacant = [death.role for death in state.deaths if death.role in INHERITED]
    for apprentice in state.living("apprentice") if vacant else ():
        narrator.tell([apprentice], Promoted(apprentice, vacant[0]))
        if vacant[0] == "traitor":
            narrator.show_roles([apprentice], state.holders("wolf"))
