"""A closed game of thirteen, played through its pages alone."""

from django.urls import reverse

from tests.play import Play

CAST = {
    "Ada": "mafia roleblocker",
    "Boris": "mafia godfather",
    "Cleo": "cult cult_leader",
    "Daan": "town cop",
    "Edith": "town bus_driver",
    "Femke": "town doctor",
    "Gustav": "town tracker",
    **dict.fromkeys(("Hugo", "Ines", "Jonas", "Kasia", "Lotte", "Marek"), "town"),
}


def test_a_closed_game_with_a_hammer_a_block_a_swap_and_a_cult(db, clock):
    play = Play(clock, "composed", CAST, options={"closed": True})
    clients = {name: play.client(name) for name in (*CAST, "Leader")}

    def post(name, thread, text):
        form = {"text": text, "step": play.context.view().step.serial}
        assert clients[name].post(reverse("forum:reply", args=[thread.pk]), form).status_code == 302

    def hammer(target):
        dead = {name for name, _cause in play.deaths}
        living = [name for name in CAST if name not in dead]
        for voter in [name for name in living if name != target][: len(living) // 2 + 1]:
            assert (target, "hanged") not in play.deaths
            post(voter, play.game.thread, f"I have a feeling.\n[b]Vote: {target}[/b]")
        assert play.deaths[-1] == (target, "hanged")

    def night(**texts):
        for name, text in texts.items():
            post(name, play.player(name).thread, text)
            assert play.player(name).thread.posts.latest("number").source.startswith("✅")
        assert clients["Leader"].get(play.url("desk:desk")).status_code == 200
        play.finish_phase()
        clock.move_to(play.game.opens_at)

    for thread in (play.game.thread, play.game.signup_thread):
        page = play.page("Hugo", thread)
        assert "a closed setup" in page
        assert [word for word in ("godfather", "bus driver", "cult") if word in page] == []
    hammer("Marek")
    night(Ada="block Daan", Boris="kill Hugo", Cleo="Gustav", Daan="Cleo", Edith="swap Hugo and Ines", Gustav="Boris")
    assert play.deaths[-1] == ("Ines", "killed")
    assert "You get no result on Cleo." in play.told("Daan")
    assert "Boris visited: Ines." in play.told("Gustav")
    assert "You are now: cult tracker." in play.told("Gustav")
    post("Gustav", play.room("cult"), "Boris went to Ines.")
    hammer("Boris")
    night(Ada="kill Daan", Femke="protect Daan", Cleo="Femke", Daan="Ada")
    assert "Ada is not town." in play.told("Daan")
    hammer("Ada")
    night(Cleo="Edith")
    hammer("Daan")

    assert "The cult has won. The winners: Cleo, Edith, Femke and Gustav." in play.latest_post.facts
    replay = clients["Hugo"].get(play.url("archive:replay")).content.decode()
    assert "Ada blocks Daan." in replay
    assert "Kill: Boris chooses Hugo. It lands on: Ines." in replay
    assert replay.count("Boris chooses Hugo.") == 1
