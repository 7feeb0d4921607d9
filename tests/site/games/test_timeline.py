import game_core
from werewolf.games.pages.timeline import timeline


def test_a_replacement_is_not_told_of_his_predecessors_miss(weerwolven):
    play = weerwolven(["Bram", "Cas", "Dina", "Eva", "Floor"], Anna="wolf")
    play.finish_phase(Cas="Eva", Dina="Eva", Floor="Eva")
    context, seat = play.context, play.player("Bram").seat

    def story():
        return " ".join(
            line for timeline_phase in timeline(context, context.view(seat)) for line in timeline_phase.lines
        )

    assert "You missed a deadline" in story()
    context.append(game_core.replace(context.log, seat))
    assert "You missed a deadline" not in story()
