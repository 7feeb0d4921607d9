from datetime import timedelta
from itertools import count

import pytest
from django.urls import reverse

from forum.models import Notification, Persona, Post, Thread
from game_core import LEADER, Answered, Choice, Lots
from moderation.models import Sanction
from tests.play import member
from werewolf.games.context import GameContext
from werewolf.games.dealing import seating
from werewolf.games.models import Game, LogEntry
from werewolf.operations.models import Mail
from werewolf.practice import bots, starting
from werewolf.practice.clearing import clear_idle_games
from werewolf.rulebook import RULEBOOKS

START = "/practice/"


@pytest.fixture(autouse=True)
def same_deals_each_run(monkeypatch):
    seeds = count()
    monkeypatch.setattr(seating.secrets, "token_hex", lambda size: f"{next(seeds):064x}")
    monkeypatch.setattr(starting.secrets, "randbelow", lambda limit: 0)
    monkeypatch.setattr(bots, "Lots", lambda commitment, purpose: Lots("0" * 64, purpose))


class Practice:
    """A newcomer, through HTTP alone."""

    def __init__(self, client, ruleset, part):
        self.client, self.user = client, member("Nova")
        before = list(Game.objects.values_list("pk", flat=True))
        self.first_page = client.post(START, {"ruleset": ruleset, "part": part}, follow=True)
        self.id = Game.objects.exclude(pk__in=before).get().pk

    @property
    def context(self):
        return GameContext(Game.objects.get(pk=self.id))

    @property
    def seen(self):
        player = self.context.player_of(self.user)
        return self.context.view(player.seat if player else LEADER)

    def answer(self, ask, targets):
        context, fields = self.context, {"step": self.seen.step.serial}
        if ask.public:
            vote = "[color=blue]{}[/color]" if context.house.votes_in_colour else "Vote: {}"
            fields["text"] = vote.format(context.names[targets[0]]) if targets else "Unvote"
            return self.client.post(reverse("forum:reply", args=[context.game.thread_id]), fields, follow=True)
        fields |= {"ask": ask.id, "target": targets}
        return self.client.post(reverse("games:answer", args=[self.id]), fields, follow=True)

    def move_on(self, **fields):
        fields = {"step": self.seen.step.serial, **fields}
        return self.client.post(reverse("practice:move_on", args=[self.id]), fields, follow=True)


@pytest.fixture
def newcomer(client_of, clock):
    return client_of(member("Nova", email="nova@example.org"))


def test_a_visitor_is_sent_through_registration_and_back(client, db):
    assert client.get(START).url == f"{reverse('account_signup')}?next={START}"


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_every_role_can_be_chosen(db, ruleset, monkeypatch):
    monkeypatch.setattr(starting, "MOST_OPEN", 99)
    monkeypatch.setattr(bots, "take_turns", lambda context: None)
    for role in RULEBOOKS[ruleset].roles:
        context = GameContext(Game.objects.get(pk=starting.start_practice(member("Nova"), ruleset, role).pk))
        assert context.view(context.player_of(member("Nova")).seat).role == role


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_a_newcomer_plays_to_the_end_and_nothing_counts(newcomer, ruleset):
    game, has_voted = Practice(newcomer, ruleset, RULEBOOKS[ruleset].plain_role), False
    assert "Your role" in game.first_page.text
    while not game.seen.ended:
        for ask in game.seen.asks:
            page = game.answer(ask, ask.targets[: ask.count])
            has_voted |= any(vote.seat == game.seen.seat for vote in game.seen.votes)
            assert page.text.count(reverse("practice:move_on", args=[game.id])) == 2
        serial = game.seen.step.serial
        page = game.move_on()
        assert game.seen.ended or game.seen.step.serial > serial

    assert has_voted
    assert "Practise again" in page.text
    assert not game.seen.misses
    assert {death.cause for death in game.seen.deaths}.isdisjoint({"silent", "no_vote"})
    assert "You chose your role" in newcomer.get(reverse("archive:replay", args=[game.id])).text
    assert game.context.game.title not in newcomer.get(reverse("archive:archive")).text
    assert "Reliability" not in newcomer.get(game.context.player_of(game.user).persona.get_absolute_url()).text
    assert [model.objects.count() for model in (Mail, Notification, Sanction)] == [0, 0, 0]


@pytest.mark.parametrize("ruleset", RULEBOOKS)
def test_a_leader_sees_the_desk_and_can_skip_to_the_end(newcomer, ruleset):
    game = Practice(newcomer, ruleset, "leader")
    assert game.first_page.request["PATH_INFO"] == reverse("desk:desk", args=[game.id])
    assert {player.persona.kind for player in game.context.players} == {"bot"}
    game.move_on()
    assert game.seen.phase.number == 2
    game.move_on(to_the_end="1")
    assert game.context.game.status == "finished"


def test_every_bot_says_one_line_a_day_and_is_marked(newcomer):
    game = Practice(newcomer, "weerwolven", "villager")
    game.answer(game.seen.asks[0], game.seen.asks[0].targets[:1])
    talkers = game.context.game_thread.posts.filter(author__kind="bot").values_list("author__name", flat=True)
    assert sorted(talkers) == sorted(set(game.context.names) - {"Nova"})
    assert game.first_page.text.count(">bot<") == len(talkers)


def test_mafia_bots_spare_the_newcomer_on_the_first_night_and_vote_in_colour(newcomer, monkeypatch):
    real = bots.bot_choices

    def bloodthirsty(seen, lots):
        teams = {ask.id for ask in seen.asks if ask.team}
        return [Choice(each.ask, (0,)) if each.ask in teams else each for each in real(seen, lots)]

    monkeypatch.setattr(bots, "bot_choices", bloodthirsty)
    game = Practice(newcomer, "mafia", "citizen")
    assert all(0 not in answer.targets for answer in game.context.view(LEADER).answers.values() if answer.team)
    game.move_on()
    votes = game.context.game_thread.posts.filter(is_vote=True, html__contains="bb-blue bb-vote")
    assert game.seen.seat in game.seen.alive
    assert votes.count() == len(game.seen.votes) == len(game.seen.alive) - 1


def test_a_bot_does_not_overrule_the_humans_answer_for_the_team(newcomer):
    game = Practice(newcomer, "mafia", "mafioso")
    [ask] = game.seen.asks
    assert ask.answer is None
    assert len(ask.seats) > 1
    game.answer(ask, ask.targets[-1:])
    game.move_on()
    answers = [each for each in game.context.view(LEADER).events(Answered) if each.team]
    assert [(each.seat, each.targets) for each in answers] == [(game.seen.seat, ask.targets[-1:])]


def test_the_game_stops_for_the_hanged_hunters_shot_and_he_can_then_skip_to_the_end(newcomer, monkeypatch):
    real = bots.bot_choices
    monkeypatch.setattr(
        bots,
        "bot_choices",
        lambda seen, lots: [
            Choice(each.ask, (0,)) if each.ask in ("hang", "eat") and 0 in seen.alive else each
            for each in real(seen, lots)
        ],
    )
    game = Practice(newcomer, "weerwolven", "hunter")
    page = game.move_on(to_the_end="1")
    [shot] = game.seen.asks
    assert page.redirect_chain[-1][0].endswith("#picker")
    page = game.answer(shot, shot.targets[:1])
    assert "Skip to the end" in page.text
    assert game.context.view(LEADER).answers
    game.move_on(to_the_end="1")
    assert game.seen.ended


def test_a_double_click_starts_one_game_and_moves_one_round(newcomer):
    for _click in range(2):
        newcomer.post(START, {"ruleset": "weerwolven", "part": "leader", "token": "same"})
    game = Game.objects.get()
    pages = [newcomer.post(reverse("practice:move_on", args=[game.pk]), {"step": 1}).url for _click in range(2)]
    assert pages[0] == pages[1]
    assert GameContext(Game.objects.get()).view().phase.number == 2


def test_the_game_is_in_his_language(client_of):
    client = client_of(member("Nova", language="nl"))
    assert Practice(client, "one-night", "lot").context.game.language == "nl"


def test_nobody_else_can_see_move_or_abandon_it(newcomer, client_of):
    game, stranger = Practice(newcomer, "one-night", "lot"), client_of(member("Boss", is_superuser=True))
    assert stranger.get(game.context.game_thread.get_absolute_url()).status_code == 404
    for route in ("practice:move_on", "practice:abandon"):
        assert stranger.post(reverse(route, args=[game.id]), {"step": 1}).status_code == 404


def test_a_real_game_cannot_be_moved_on_or_abandoned(mafia):
    play = mafia(["Bert", "Cas", "Dina", "Eva"], Anna="mafioso")
    for route in ("practice:move_on", "practice:abandon"):
        assert play.client("Leader").post(play.url(route), {"step": 1}).status_code == 404


@pytest.mark.parametrize("form", [{}, {"ruleset": "table", "part": "lot"}, {"ruleset": "mafia", "part": "wolf"}])
def test_a_wrong_choice_is_refused_in_words(newcomer, form):
    assert "Choose a game and a role." in newcomer.post(START, form).text
    assert not Game.objects.exists()


def test_three_games_can_be_open_and_abandoning_one_makes_room(newcomer):
    games = [Practice(newcomer, "one-night", "lot") for _game in range(3)]
    assert "3 practice games open" in newcomer.post(START, {"ruleset": "mafia", "part": "lot"}).text
    newcomer.post(reverse("practice:abandon", args=[games[0].id]))
    assert Practice(newcomer, "mafia", "lot").seen.role


def test_an_idle_game_is_cleared_away_without_a_trace(newcomer, clock, mafia):
    mafia(["Bert", "Cas", "Dina", "Eva"], Anna="mafioso")
    models = (Game, LogEntry, Thread, Post, Persona)
    before = [model.objects.count() for model in models]
    Practice(newcomer, "mafia", "mafioso").move_on()
    clock.shift(timedelta(days=13))
    clear_idle_games()
    assert Game.objects.count() == 2
    clock.shift(timedelta(days=2))
    clear_idle_games()
    assert [model.objects.count() for model in models] == before


def test_starting_a_game_clears_away_the_oldest_finished_ones(newcomer, clock, monkeypatch):
    monkeypatch.setattr(starting, "MOST_FINISHED", 1)
    games = []
    for _game in range(3):
        clock.shift(timedelta(minutes=1))
        games.append(Practice(newcomer, "one-night", "leader"))
        games[-1].move_on(to_the_end="1")
    assert set(Game.objects.values_list("pk", flat=True)) == {game.id for game in games[1:]}
