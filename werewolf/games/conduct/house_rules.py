"""The house rules on who may write where. Each looks at public facts only, so a refusal gives nothing away."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from forum import markup
from forum.markup import Colour, Document
from forum.models import Post
from forum.policy import NotAllowed
from forum.times import local_time
from werewolf.accounts.models import User
from werewolf.games.context import GameContext
from werewolf.games.deadlines import clock
from werewolf.games.models import Game, Player, Watcher
from werewolf.games.reading import read_signup
from werewolf.games.reading.player_names import player_names
from werewolf.games.reading.typed_votes import typed_vote_in
from werewolf.games.threads.day_talk import why_room_is_closed
from werewolf.games.threads.owners import ThreadKind, ThreadOwner

Stage = Player.Stage


def why_silent(context: GameContext, player: Player, moment: datetime) -> str:
    """Why this player cannot post in the game thread at this moment; "" if he can."""
    game = context.game
    if game.status == Game.Status.DEALT:
        return _("The game thread opens with the opening story.")
    if player.stage == Stage.GONE or (player.stage == Stage.DYING and context.view().step.thread_open):
        return _("You are dead, and the dead do not post here.")
    if game.is_practice and not context.view().step.thread_open:
        return _("The game thread is closed until you move the game on.")
    if clock.is_before_opening(context, moment) and context.view().step.thread_open:
        return _closed_until(game.opens_at)
    if not context.view().step.thread_open:
        return _closed_until(clock.thread_opens_at(context))
    if clock.is_past(clock.post_cutoff(context), moment):
        return _("The deadline has passed. The game thread is closed until the result.")
    return ""


def check_farewell(context: GameContext, document: Document) -> None:
    limit, length = context.house.farewell_length or 0, len(markup.plain_text(document))
    if length > limit:
        message = _("A farewell can be {limit} characters long, and this one has {length}.")
        raise NotAllowed(message.format(limit=limit, length=length))


def why_outsiders_are_silent(context: GameContext) -> str:
    if context.house.outsiders_may_bookmark:
        return _("Only the players talk here. You can post “tvp” to follow the game.")
    return _("Only the players talk here. You can follow the thread, or join the spectators.")


def check_night_ban(user: User, moment: datetime) -> None:
    """Refuses a public post, outside his own games, by a living player of a game with a night ban in force."""
    asleep = Game.objects.filter(
        players__persona__account=user, players__stage=Stage.ALIVE, opens_at__lte=moment, night_ban_until__gt=moment
    )
    if game := asleep.order_by("night_ban_until").last():
        message = _("It is night in “{game}”, and its living players do not post in public. You can again from {time}.")
        raise NotAllowed(message.format(game=game.title, time=local_time(game.night_ban_until or moment)))


def check_conversation(sender: User, others: Sequence[User]) -> None:
    """Refuses private messages between those who take part in one running game.

    An anonymous game restricts its aliases only: a refusal between accounts would unmask them.
    """
    people = [sender, *others]
    known = {"game__status__in": Game.LIVE, "game__is_anonymous": False}
    seats = Player.objects.filter(persona__account__in=people, **known).order_by("game__announced_at")
    players = list(seats.values_list("game", "game__title", "persona__account", "stage"))
    if not players:
        return
    insiders = list(Watcher.objects.filter(account__in=people, knows_secrets=True, is_spectator=True, **known))
    for game_id, title in dict.fromkeys(row[:2] for row in players):
        inside = {account: stage for game, _title, account, stage in players if game == game_id}
        inside |= {each.account_id: Stage.GONE for each in insiders if each.game_id == game_id}
        in_play = any(stage not in (Stage.GONE, Stage.REPLACED) for stage in inside.values())
        if sender.pk in inside and len(inside) > 1 and in_play:
            message = _("While “{game}” runs, those who take part in it cannot send each other private messages.")
            raise NotAllowed(message.format(game=title))


def check_profile_change(user: User) -> None:
    games = Game.objects.filter(
        status__in=Game.LIVE, is_anonymous=False, is_practice=False, house_rules__locks_names=True
    )
    if game := games.filter(players__persona__account=user).order_by("announced_at").first():
        raise NotAllowed(
            _("You cannot change your name or signature while you play in “{game}”.").format(game=game.title)
        )
    if game := _games_that_silence(user).order_by("announced_at").first():
        message = _("Until “{game}” ends you cannot change your name, avatar or signature: its players can see them.")
        raise NotAllowed(message.format(game=game.title))


def _games_that_silence(user: User) -> QuerySet[Game]:
    """The running games of which he knows secrets that he may no longer tell. An anonymous one spares the accounts."""
    out = Player.objects.filter(persona__account=user).exclude(stage=Stage.ALIVE)
    watching = Watcher.objects.filter(account=user, is_spectator=True, knows_secrets=True)
    games = Game.objects.filter(status__in=Game.LIVE, is_anonymous=False, is_practice=False)
    return games.filter(Q(pk__in=out.values("game")) | Q(pk__in=watching.values("game")))


def check_name_change(user: User) -> None:
    """Votes go by name, so a player who took another one could dodge them or draw somebody else's."""
    seats = Player.objects.filter(
        persona__account=user, game__status__in=Game.LIVE, game__is_anonymous=False, game__is_practice=False
    ).exclude(stage=Stage.REPLACED)
    if title := seats.order_by("game__announced_at").values_list("game__title", flat=True).first():
        raise NotAllowed(_("You cannot change your name while you play in “{game}”.").format(game=title))


def check_edit(context: GameContext, owner: ThreadOwner, user: User, post: Post, document: Document) -> None:
    game = context.game
    if context.is_led_by(user):
        return
    if owner.kind is ThreadKind.SEAT:
        raise NotAllowed(_("A message to the leader cannot be edited. Send a new one."))
    if owner.kind is ThreadKind.SIGNUP:
        if _games_that_silence(user).filter(pk=game.pk).exists():
            raise NotAllowed(_("Posts in this game cannot be edited."))
        if not game.is_over and _wish(game, markup.parse(post.source)) != _wish(game, document):
            raise NotAllowed(_("An edit does not change the list. Write a new post, or use the buttons."))
    elif owner.kind is ThreadKind.GAME and not (game.ended_at and post.created_at > game.ended_at):
        _check_edit_in_game_thread(context, user, post, document)
    elif owner.kind is ThreadKind.ROOM and (
        reason := why_room_is_closed(context, context.player_of(user), post.thread)
    ):
        raise NotAllowed(reason)


def _check_edit_in_game_thread(context: GameContext, user: User, post: Post, document: Document) -> None:
    player = context.player_of(user)
    if not context.game.allows_editing or context.game.is_over or player is None:
        raise NotAllowed(_("Posts in this game cannot be edited."))
    if player.stage != Stage.ALIVE:
        raise NotAllowed(_("The posts of the dead cannot be edited."))
    if reason := why_silent(context, player, timezone.now()):
        raise NotAllowed(reason)
    if post.is_vote or (
        context.has_public_votes and any(_holds_vote(context, each) for each in (markup.parse(post.source), document))
    ):
        raise NotAllowed(_("A vote cannot be edited, or edited into a post. Write a new post."))


def _wish(game: Game, document: Document) -> str | None:
    return read_signup("".join(words.text for words in markup.own_words(document)), language=game.language)


def _holds_vote(context: GameContext, document: Document) -> bool:
    is_typed = typed_vote_in(document, player_names(context.names), sender="") is not None
    if context.has_free_votes or (is_typed and context.house.typed_votes):
        return is_typed
    return any(words.colour in (Colour.BLUE, Colour.RED) and words.text.strip() for words in markup.own_words(document))


def _closed_until(moment: datetime | None) -> str:
    if moment is None:
        return _("The game thread is closed until the leader lets the game go on.")
    return _("The game thread is closed. You can post again from {time}.").format(time=local_time(moment))
