"""What the site promises in any game. Each check is made after every step."""

import json

import game_core
from forum.models import Post
from game_core import LEADER, PUBLIC
from game_core.events import Died, Learned, Missed, VotesCounted
from game_core.rulesets.composed.events import BallotsCounted
from game_core.scripts.playing import ScriptRun, outcome
from game_core.scripts.reading import read_scripts
from werewolf.archive.finished import FinishedGame
from werewolf.archive.phases import replay_phases
from werewolf.games.deadlines import clock
from werewolf.games.pages.panels import seat_card

TAKEN_BACK = "↩️ Taken back: "


class Promises:
    def __init__(self, game):
        self.game = game
        self.posts, self.rooms, self.room_of_team = {}, set(), {}
        self.waiting = {}  # Each ✅ that has yet to be counted, with the lines that its sender has read since.
        self.ticked, self.asked = set(), set()
        self.seen_ticks = self.seen_records = 0

    def check(self):
        self.context = context = self.game.context
        self.state = context.log.state
        posts = list(Post.objects.filter(thread__owner__startswith=f"game:{context.game.pk}:").order_by("number"))
        self.news = self.state.entries[self.seen_records :]
        self.each_tick_counts_or_its_sender_is_told([post for post in posts if post.pk not in self.posts])
        self.nobody_is_punished_unasked()
        self.role_cards_are_true()
        self.nothing_is_lost(posts)
        self.replay_and_script_agree_with([post for post in posts if post.thread_id == context.game.thread_id])
        self.seen_records = len(self.state.entries)

    def each_tick_counts_or_its_sender_is_told(self, new_posts):
        context, state = self.context, self.state
        for tick in self.game.ticks[self.seen_ticks :]:
            for ask in tick.ask.excludes:
                self.waiting.pop((tick.phase, (ask, tick.ask.key[1])), None)
            self.waiting[tick.phase, tick.ask.key] = (tick, [])
            self.ticked |= {(tick.phase, tick.ask.id, seat) for seat in tick.ask.seats}
        self.seen_ticks = len(self.game.ticks)
        for (phase, key), (tick, heard) in list(self.waiting.items()):
            threads = {context.seated[tick.seat].thread_id, context.game.thread_id if tick.ask.public else None}
            lines = [line for post in new_posts if post.thread_id in threads for line in _lines(post)]
            heard += lines
            names = context.words.names(tick.targets, centre=tick.ask.centre)
            stands = (
                phase == state.phase.number and (answer := state.answers.get(key)) and answer.targets == tick.targets
            )
            if not stands and any(_tells_otherwise(line, names) for line in lines):
                del self.waiting[phase, key]
            elif tick.is_ballot and (counts := state.events(VotesCounted, phase=phase)):
                assert (tick.seat, *tick.targets) in counts[0].votes, tick
            elif tick.is_ballot and (counts := state.events(BallotsCounted, phase=phase)):
                assert (tick.seat, *tick.targets) in counts[0].ballots, tick
            elif tick.seat in state.dead and not stands:
                del self.waiting[phase, key]
            elif not (stands or phase < state.phase.number or state.ended):
                assert (phase, tick.step) != (state.phase.number, state.step.id), (tick, heard)
                assert any(line.startswith("Set aside") for line in heard), (tick, heard)

    def nobody_is_punished_unasked(self):
        context, state = self.context, self.state
        for event in (entry.event for entry in self.news if not entry.retracted):
            if isinstance(event, Missed) or (isinstance(event, Died) and context.rulebook.causes[event.cause].is_miss):
                assert (event.phase, context.seated[event.seat].pk) in self.asked, event
                asks = event.asks if isinstance(event, Missed) else context.rulebook.asks
                assert not any((event.phase, ask, event.seat) in self.ticked for ask in asks), event
        if clock.takes_answers(context):
            owing = [player for player in context.seated if any(ask.owed for ask in context.view(player.seat).asks)]
            self.asked |= {(state.phase.number, player.pk) for player in owing}

    def role_cards_are_true(self):
        context, state, words = self.context, self.state, self.context.words
        for player in context.seated:
            seat, card = player.seat, seat_card(context, player)
            true = {
                words.sentence(entry.event, you=seat)
                for entry, record in zip(state.entries, context.log.records, strict=True)
                if not entry.public and not entry.retracted and record.is_for(seat) and self._holds(entry.event)
            }
            assert {line.split(" · ")[-1] for line in card.known if not line.startswith(TAKEN_BACK)} <= true
            assert {words.sentence(fact, you=seat) for fact in state.events(Learned) if fact.seat == seat} <= {
                *card.known
            }
            # A player is not shown a card that was swapped in the night.
            role = state.dealt[seat] if context.rules.centre_cards and not state.ended else state.roles[seat]
            assert card.glyph == words.glyph(role)
            if any(seat in seats for seats in state.teams.values()):
                assert card.side == words.side(context.rules.side_of(state, seat))
            assert card.misses == len(state.misses.get(seat, ()))
            standing = {words.receipt(answer.ask, answer.targets) for answer in state.answers.values()}
            assert set(card.answers) <= standing

    def _holds(self, event):
        state = self.state
        if not isinstance(event, Learned) or event.centre:
            return True
        if event.fact == self.context.rulebook.lover_fact:
            return any(set(seats) == {event.seat, event.subject} for seats in state.teams.values())
        is_own_card = event.seat == event.subject
        return (
            not event.is_role or is_own_card or event.fact in (state.dealt[event.subject], state.roles[event.subject])
        )

    def nothing_is_lost(self, posts):
        now = {post.pk: post.source for post in posts}
        assert self.posts.items() <= now.items()
        rooms = dict(self.context.game.rooms.values_list("key", "thread"))
        assert self.rooms <= set(rooms.values())
        self.posts, self.rooms = now, set(rooms.values())
        for team in self.context.view(LEADER).teams.items():
            assert self.room_of_team.setdefault(team, rooms[team[0]]) == rooms[team[0]]

    def replay_and_script_agree_with(self, thread):
        if not self.news:
            return
        context, log = self.context, self.context.log
        lines = [line for phase in replay_phases(FinishedGame(context.game), PUBLIC) for line in phase.lines]
        deaths = [line for line in lines if line.kind == "death"]
        standing = [_lines(post) for post in thread if "It no longer holds" not in post.facts]
        told = {line for post in standing for line in post if TAKEN_BACK + line not in post}
        assert told & {death.text for death in deaths} == {death.text for death in deaths if not death.is_retracted}
        assert sum(not death.is_retracted for death in deaths) == len(self.state.dead)

        ended = log if self.state.ended else log.extended(game_core.cancel(log))
        [script] = read_scripts(json.dumps(game_core.export(ended, context.names)).encode())
        own = context.rules.script_result(ended.state, context.names)
        assert ScriptRun(script).result() == {**outcome(ended, tuple(context.names)), "refused": [], **own}


def _lines(post):
    return f"{post.source}\n{post.facts}".splitlines()


def _tells_otherwise(line, names):
    if "The leader entered this" in line or "has been withdrawn" in line:
        return True
    return names in line and any(words in line for words in ("is void", "no longer counts", "Taken back"))
