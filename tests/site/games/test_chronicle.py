import game_core
from werewolf.games.pages.chronicle import chronicle


def test_a_replacement_is_not_told_of_his_predecessors_miss(weerwolven):
    play = weerwolven(["Bram", "Cas", "Dina", "Eva", "Floor"], Anna="wolf")
    play.finish_phase(Cas="Eva", Dina="Eva", Floor="Eva")
    village, seat = play.village, play.player("Bram").seat

    def story():
        return " ".join(line for chapter in chronicle(village, village.view(seat)) for line in chapter.lines)

    assert "You missed a deadline" in story()
    village.append(game_core.replace(village.log, seat))
    assert "You missed a deadline" not in story()
