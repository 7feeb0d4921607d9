"""Posts the final count of a composed game's ballot as a table."""

from django.template.loader import render_to_string

from forum import actions as forum
from forum.models import Post
from game_core.rulesets.composed.events import BallotsCounted
from werewolf.games.context import GameContext
from werewolf.rulebook.rulesets.composed.sentences import count_rows


def post_count(context: GameContext, count: BallotsCounted) -> None:
    if count.totals:
        variables = {
            "rows": count_rows(context.words, count),
            "is_public": bool(count.ballots),
            "is_weighted": 0 < len(count.ballots) < sum(votes for _target, votes in count.totals),
        }
        text = render_to_string("games/final_count.txt", variables).strip()
        forum.publish(context.game_thread, context.game.narrator, text, style=Post.Style.NOTICE, quiet=True)
