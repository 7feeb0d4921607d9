import pytest

from tests.play import Play
from werewolf.games.answers.private_messages import open_suggestions

CAST = {"Ann": "mafia", "Bert": "town", "Cas": "town", "Dirk": "town", "Eva": "town", "Fay": "town"}


def night_with(clock, **cards):
    return Play(clock, "composed", CAST | cards, options={"start": "night"})


def answers(play, name):
    asks = play.context.view(play.player(name).seat).asks
    return {ask.id: [play.context.names[seat] for seat in ask.answer.targets] for ask in asks if ask.answer}


@pytest.mark.parametrize(
    ("role", "text"),
    [
        ("roleblocker", "Roleblock: Cas"),
        ("tracker", "track Cas"),
        ("tracker", "Ik volg Cas"),
        ("watcher", "Ich beobachte Cas"),
        ("jailkeeper", "I jail Cas tonight"),
        ("hider", "hide behind Cas"),
        ("poisoner", "Truję Cas"),
    ],
)
def test_a_role_is_used_with_its_everyday_verb(db, clock, role, text):
    play = night_with(clock, Bert=f"town doctor {role}")
    assert play.write("Bert", text).startswith("✅")
    assert answers(play, "Bert") == {role: ["Cas"]}


@pytest.mark.parametrize("text", ["I visit Dirk", "I watch Dirk", "track Dirk"])
def test_another_roles_verb_is_no_kill(db, clock, text):
    play = night_with(clock)
    play.write("Ann", text)
    assert answers(play, "Ann") == {}


def test_a_message_that_is_only_half_read_says_so_and_what_still_stands(db, clock):
    play = night_with(clock, Ann="mafia roleblocker")
    play.answer(Ann="block Eva")
    receipt = play.write("Ann", "Distract: Fay\nKill: Bert")
    assert answers(play, "Ann") == {"roleblocker": ["Eva"], "kill": ["Bert"]}
    assert "You also named Fay" in receipt
    assert "Eva" in receipt.partition("Still counted")[2]


@pytest.mark.parametrize(
    ("card", "text", "answer"),
    [
        ("mafia", "NK: Cas", {"kill": ["Cas"]}),
        ("mafia vigilante", "nk Cas", {"kill": ["Cas"]}),
        ("mafia redirector", "redirect Eva to Cas", {"redirector": ["Eva", "Cas"]}),
        ("mafia bus_driver", "bus Cas with Eva", {"bus_driver": ["Cas", "Eva"]}),
        ("mafia commuter", "I commute", {"commuter": []}),
        ("mafia commuter", "Ik pendel vannacht", {"commuter": []}),
        ("mafia commuter", "Commuter: yes", {"commuter": []}),
        ("mafia commuter", "Commuter: no", {}),
        ("mafia commuter", "Can I commute?", {}),
        ("mafia commuter", "I commute?", {}),
        ("mafia commuter", "I don't commute", {}),
        ("mafia commuter", "Maybe I commute", {}),
    ],
)
def test_orders_as_forum_players_abbreviate_them(db, clock, card, text, answer):
    play = night_with(clock, Ann=card)
    play.write("Ann", text)
    assert answers(play, "Ann") == answer


def test_a_manual_role_is_asked_and_answered_under_its_own_name(db, clock):
    cast = CAST | {"Bert": "town 2-target manual:1", "Cas": "town manual:2"}
    names = {"manual:1": "Matchmaker", "manual:2": "Dream {weaver}"}
    play = Play(clock, "composed", cast, options={"start": "night"}, role_names=names)
    assert "Matchmaker: What is your choice" in play.page("Bert", play.player("Bert").thread)
    assert "Matchmaker: you choose Dirk and Ann." in play.write("Bert", "Matchmaker: Dirk, Ann")
    assert not play.write("Cas", "Matchmaker: Dirk").startswith("✅")
    assert "Dream weaver: you choose Eva." in play.write("Cas", "dream weaver Eva")


@pytest.fixture
def witching_hour(db, clock):
    play = night_with(clock, Bert="town witch")
    play.answer(Ann="Cas")
    play.reach_deadline()
    return play


@pytest.mark.parametrize(
    "text",
    ["heal", "Ik genees", "Ja, ich heile", "Leczę", "I save Cas", "ik genees Cas", "Ich heile Cas", "Leczę Casa"],
)
def test_the_witch_heals_with_the_verb_alone_or_with_the_victims_name(witching_hour, text):
    witching_hour.finish_phase(Bert=text)
    assert witching_hour.deaths == []


@pytest.mark.parametrize("text", ["ja", "Heal\nPoison: Dirk"])
def test_anything_less_from_the_witch_is_asked_back_with_a_button(witching_hour, text):
    play = witching_hour
    assert "❓" in play.write("Bert", text)
    assert "heal" not in answers(play, "Bert")
    assert ">Healing potion: yes</button>" in play.page("Bert", play.player("Bert").thread)
    play.finish_phase(Bert="ja")
    assert ("Cas", "killed") not in play.deaths


def offered(play, name):
    return [choice.ask for choice in open_suggestions(play.context, play.player(name))]


def test_the_witch_uses_both_potions_in_one_sentence(witching_hour):
    witching_hour.finish_phase(Bert="Ik genees Cas en vergiftig Dirk")
    assert witching_hour.deaths == [("Dirk", "killed")]


def test_the_healing_potion_is_for_the_victim_alone(witching_hour):
    receipt = witching_hour.write("Bert", "I heal Dirk")
    assert "Not counted.[/b] Healing potion: This works only on: Cas." in receipt
    assert "Yours to use or to keep: Healing potion, Poison." in receipt
    assert offered(witching_hour, "Bert") == []


@pytest.mark.parametrize("text", ["I don't heal Cas", "Should I heal Cas?", "Ik genees Cas niet", "Cas"])
def test_no_potion_is_spent_on_less_than_an_order(witching_hour, text):
    witching_hour.write("Bert", text)
    assert answers(witching_hour, "Bert") == {}


@pytest.mark.parametrize(
    "text", ["I poison Dirk", "Ik vergiftig Dirk", "Ich vergifte Dirk", "Dziś otruję Dirka", "heal"]
)
def test_a_witch_who_is_early_hears_when_she_is_asked(db, clock, text):
    receipt = night_with(clock, Bert="town witch").write("Bert", text)
    assert receipt.startswith("⛔")
    assert "only after the night's deadline: " in receipt


def test_an_early_witch_learns_nothing_of_the_victim(db, clock):
    play = night_with(clock, Bert="town witch")
    before = play.write("Bert", "I heal Cas")
    play.answer(Ann="Cas")
    assert play.write("Bert", "I heal Cas") == play.write("Bert", "I heal Dirk") == before


def test_a_spent_healing_potion_is_never_offered_as_poison(witching_hour):
    play = witching_hour
    play.finish_phase(Bert="heal")
    play.finish_phase()
    play.answer(Ann="Cas")
    play.reach_deadline()
    for text in ("Ik genees Cas", "I save Cas", "Ich heile Cas", "Leczę Casa", "heal", "Could I somehow heal Cas?"):
        assert "Healing potion: You have used this up." in play.write("Bert", text)
        assert (answers(play, "Bert"), offered(play, "Bert")) == ({}, [])


def test_a_wolfs_late_kill_does_not_spend_her_poison(db, clock):
    play = night_with(clock, Ann="werewolves witch")
    play.reach_deadline()
    assert "There is no victim tonight." in play.write("Ann", "I heal Cas")
    play.write("Ann", "I kill Cas")
    assert answers(play, "Ann") == {}
    play.answer(Ann="I poison Cas")


@pytest.mark.parametrize(
    ("card", "text", "why"),
    [
        ("mafia even-night roleblocker", "block Cas", "Roleblocker: Your role does not allow this in this phase."),
        ("mafia novice tracker", "Ik volg Cas", "Tracker: Your role does not allow this in this phase."),
        ("mafia day cop", "Ich überprüfe Cas", "Cop: This works only by day."),
        ("mafia hunter", "I shoot Cas", "Last shot: You are asked for this when the time comes"),
        ("mafia", "I protect Cas", "You cannot do that right now."),
    ],
)
def test_an_order_for_what_is_not_asked_is_refused_and_is_no_kill(db, clock, card, text, why):
    play = night_with(clock, Ann=card)
    assert f"Not counted.[/b] {why}" in play.write("Ann", text)
    assert (answers(play, "Ann"), offered(play, "Ann")) == ({}, [])


def test_the_rest_of_a_message_counts_beside_a_refused_order(db, clock):
    play = night_with(clock, Ann="mafia even-night roleblocker")
    assert "⛔" in play.write("Ann", "Block: Eva\nKill: Cas")
    assert answers(play, "Ann") == {"kill": ["Cas"]}


@pytest.mark.parametrize("ballot", ["public", "secret"])
def test_a_night_order_by_day_is_not_taken_for_a_vote(db, clock, ballot):
    play = Play(clock, "composed", CAST | {"Bert": "town cop"}, options={"ballot": ballot})
    assert "Cop: This works only at night." in play.write("Bert", "I investigate Ann")
    assert offered(play, "Bert") == []


@pytest.mark.parametrize(("card", "text"), [("town jailkeeper", "I block Cas"), ("town doctor", "I vote Cas")])
def test_a_verb_that_may_well_mean_the_role_is_asked_back(db, clock, card, text):
    assert night_with(clock, Bert=card).write("Bert", text).startswith("❓")


@pytest.mark.parametrize(
    "text", ["Eva wordt de nieuwe burgemeester", "Eva shall wear the chain", "Eva wird Bürgermeisterin"]
)
def test_a_dead_mayor_is_asked_back_about_whomever_he_names(db, clock, text):
    play = Play(clock, "composed", CAST, options={"mayor": True, "start": "night"})
    play.say("Ann", "Vote: Cas")
    play.finish_phase()
    play.finish_phase(Ann="Cas")
    assert "Did you mean “Successor: Eva”?" in play.write("Cas", text)
    play.answer(Cas="ja")


def test_a_story_of_two_deaths_leaves_their_roles_to_the_facts(witching_hour):
    witching_hour.finish_phase(Bert="I poison Dirk")
    assert "townie" not in witching_hour.latest_post.source
    assert witching_hour.latest_post.facts.count("Role: ") == 2


def test_a_witch_is_told_to_come_back_and_a_villager_that_nothing_is_asked(db, clock):
    play = night_with(clock, Bert="town witch")
    witch, villager = (play.page(name, play.player(name).thread) for name in ("Bert", "Cas"))
    assert ("come back then" in witch, "asks nothing of you" in witch) == (True, False)
    assert ("come back then" in villager, "asks nothing of you" in villager) == (False, True)


@pytest.mark.parametrize(
    "text", ["I withdraw my action", "Ik trek mijn actie in", "Ich ziehe meine Aktion zurück", "Wycofuję akcję"]
)
def test_an_action_is_withdrawn_by_that_word(db, clock, text):
    play = night_with(clock, Bert="town vigilante")
    play.write("Bert", "I shoot Cas")
    assert answers(play, "Bert") == {"vigilante": ["Cas"]}
    play.write("Bert", text)
    assert not any(answers(play, "Bert").values())
