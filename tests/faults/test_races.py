import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from forum.models import Post
from game_core import Answered
from tests.faults.players import Member, RunningGame, announce, together
from werewolf.games.context import GameContext
from werewolf.games.signup.signups import lists_of

EAGER_CLOSER = """
import time
from werewolf.games.deadlines.closer import close_due_phases
print("ready", flush=True)
while True:
    close_due_phases()
    time.sleep(0.05)
"""


class HurriedGame(RunningGame):
    """Reads each receipt from the database, which spares the site thousands of pages."""

    def __init__(self, site, database):
        super().__init__(site)
        self.database = database

    def receipt(self, seat, post_id):
        query = """SELECT next.source FROM forum_post sent JOIN forum_post next USING (thread_id)
                   WHERE sent.id = %s AND next.number = sent.number + 1"""
        return self.database.execute(query, [post_id]).fetchone()[0]


def vote_across_the_deadline(game, seed):
    """All 22 write until they are refused. The wolves have no vote, so they are refused at once."""
    first, second, third, fourth = game.villagers[:4]
    # An odd number of voters waver between the first two, so there is never a tie.
    wavering = [seat for seat in game.voters if seat not in (first, second)][:15]
    everyone_has_voted = threading.Barrier(23)

    def keep_voting(seat):
        chance = random.Random(f"{seed} {seat}")
        pair = (first, second) if seat in wavering else (third, fourth) if seat not in (third, fourth) else None
        targets = cycle(chance.sample(pair, 2) if pair else [third + fourth - seat])
        try:
            ballots = [game.vote(seat, next(targets))]
        finally:
            everyone_has_voted.wait()
        while ballots[-1].is_counted:
            time.sleep(chance.uniform(0, 0.7))  # Spreads the votes over the deadline; nothing depends on it.
            ballots.append(game.vote(seat, next(targets)))
        return ballots

    with ThreadPoolExecutor(22) as threads:
        voting = [threads.submit(keep_voting, seat) for seat in range(22)]
        everyone_has_voted.wait()
        game.set_cutoff(0.35, settling=False)
    return [ballot for voter in voting for ballot in voter.result()]


def test_no_vote_is_lost_while_two_closers_race_for_the_deadline(site, postgres):
    closers = [site.process("werewolf", "shell", "--command", EAGER_CLOSER).start() for _ in range(2)]
    for closer in closers:
        closer.wait_until(lambda closer=closer: "ready" in closer.output(), "a closer")
    changes, database = 0, postgres.connect("werewolf")
    for seed in range(50):
        game = HurriedGame(site, database)
        ballots = vote_across_the_deadline(game, seed)
        game.wait_for_result()
        game.assert_one_true_result(ballots)
        changes += sum(ballot.is_counted for ballot in ballots) - len(game.voters)
    database.close()
    assert changes > 0
    for closer in closers:
        assert closer.is_running()
        assert "Error" not in closer.output()
        closer.kill()


def test_a_double_clicked_form_posts_once(site):
    game = RunningGame(site, seats=8)
    seat = game.voters[0]
    text = f"I vote for {game.members[game.choice_of(seat)].user.username}"
    for thread in (game.game_thread, game.threads[seat]):
        post_ids = together(lambda to: game.members[seat].write(to, text, token="one form"), [thread] * 4)
        assert set(post_ids) == {Post.objects.get(thread=thread, source=text).pk}
    assert len(game.events(Answered)) == 1


def test_twenty_sign_ups_for_the_last_seat_seat_one(site):
    game = announce(Member(site, is_leader=True).user, seats=6)
    early, hopefuls = [Member(site) for _ in range(5)], [Member(site) for _ in range(20)]
    for member in early:
        member.write(game.signup_thread_id, "I'm in")
    together(lambda member: member.write(game.signup_thread_id, "I'm in"), hopefuls)
    lists = lists_of(GameContext(game))
    assert (len(lists.playing), len(lists.reserves)) == (6, 19)
    in_order_of_posting = game.signup_thread.posts.filter(source="I'm in").order_by("number")
    assert [each.account for each in lists.playing + lists.reserves] == [
        post.author.account for post in in_order_of_posting
    ]
