"""What a player does outside a thread's reply form."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from forum import actions as forum
from forum.access import checked_id
from forum.arrival import arrived_at
from forum.markup import Colour
from forum.policy import NotAllowed
from forum.views import writing
from forum.views.signed_in import SignedIn
from game_core import Choice
from werewolf.games.answers import free_votes, private_messages
from werewolf.games.answers.colour_votes import Ballot, open_ballot, with_vote
from werewolf.games.answers.interpret_message import choice_from
from werewolf.games.answers.picker import picked_message
from werewolf.games.context import GameContext, get_game
from werewolf.games.dealing import starting
from werewolf.games.models import Player, Signup
from werewolf.games.pages import panels
from werewolf.games.pages.timeline import timeline
from werewolf.games.signup import signups
from werewolf.games.threads import rooms
from werewolf.games.views.forms import game_form, log_in_again, refusals_as_messages


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    context = get_game(request.user, game_id)
    if context.game.thread is None:
        return redirect(context.game.signup_thread)
    return redirect(f"{context.game_thread.get_absolute_url()}?page=last")


@game_form
def sign_up(request: SignedIn, game_id: str) -> HttpResponse:
    game, wish = get_game(request.user, game_id).game, request.POST.get("wish")
    with refusals_as_messages(request):
        if wish not in Signup.Wish.values:
            raise NotAllowed(_("Choose whether you want to play."))
        post_id = request.POST.get("post", "")
        signups.sign_up(game.pk, request.user, str(wish), post_id and checked_id(post_id))
        # The panel says where the member now stands, over the buttons that undo it.
        return redirect(f"{game.signup_thread.get_absolute_url()}#sheet")
    return redirect(game.signup_thread)


@game_form
def undo_signup(request: SignedIn, game_id: str, post_id: str) -> HttpResponse:
    game = get_game(request.user, game_id).game
    with refusals_as_messages(request):
        signups.undo_signup_post(game.pk, request.user, checked_id(post_id))
        messages.success(request, _("Undone: that post no longer changes the list."))
    return redirect(game.signup_thread)


@game_form
def confirm_role(request: SignedIn, game_id: str) -> HttpResponse:
    context, player = _own_seat(request, game_id)
    starting.confirm_role(player)
    return redirect(context.game)


@require_http_methods(["GET", "HEAD", "POST"])
def answer(request: HttpRequest, game_id: str) -> HttpResponse:
    """Takes the picker's forms, and the game thread's reply form when it is sent with one of the vote buttons."""
    if request.method != "POST":
        return _to_the_question(request, game_id)
    if not (request.user.is_authenticated or ("vote" in request.POST and request.POST.get("text"))):
        return log_in_again(request, request.path)
    if "vote" not in request.POST:
        return _send_pick(request, game_id)
    context = get_game(request.user, game_id)
    if context.game.thread_id is None:
        raise Http404
    if context.player_of(request.user) is None:  # The forum keeps the text of someone who was logged out.
        return redirect("forum:reply", context.game.thread_id, preserve_request=True)
    form, own_words = request.POST.copy(), request.POST.get("text", "")
    colour, _colon, seat = form.get("vote", "").partition(":")
    value = seat or form.get("vote_for", "")
    if context.has_free_votes and (choice := free_votes.picked_choice(context, value)):
        form["text"] = free_votes.with_vote(context, form.get("text", ""), choice)
        form["vote"] = f"{free_votes.BUTTON}:{value}"
    elif context.house.votes_in_colour and (seats := choice_from(context, "", [value]).targets):
        ballot = Ballot(seats[0], is_red=colour == Colour.RED)
        form["text"], form["vote"] = with_vote(context, form.get("text", ""), ballot), ballot.value
    elif not form.get("text", "").strip():
        messages.error(request, _("Choose first, then send."))
        return redirect(context.game)
    request.POST = form  # type: ignore[assignment]
    return writing.reply(request, context.game.thread_id, own_words=own_words)


def _to_the_question(request: HttpRequest, game_id: str) -> HttpResponse:
    """Brings someone who had to log in again back to where the answer is given."""
    context = get_game(request.user, game_id)
    if (player := context.player_of(request.user)) is None:
        return redirect(context.game)
    if open_ballot(context, player):
        return redirect(f"{context.game_thread.get_absolute_url()}?page=last&skip=1#sheet")
    return redirect(f"{player.thread.get_absolute_url()}?page=last#picker")


@game_form
def _send_pick(request: SignedIn, game_id: str) -> HttpResponse:
    """Sends the picker's choice as an ordinary message to the leader, which gets the ordinary receipt."""
    context, player = _own_seat(request, game_id)
    with refusals_as_messages(request):
        text, fields = picked_message(context, player, dict(request.POST.lists()))
        fields["step"], token = request.POST.get("step", ""), request.POST.get("token", "")
        post = forum.reply(
            request.user, player.thread, text, arrived_at=arrived_at(request), fields=fields, token=token
        )
        return redirect(f"{player.thread.get_absolute_url()}?page=last#post-{post.pk}")
    return redirect(player.thread)


@require_safe
@never_cache
@login_required
def seat(request: SignedIn, game_id: str) -> HttpResponse:
    """Shows all that a seat knows on one page, which is also how a replacement catches up."""
    context, player = _own_seat(request, game_id)
    seen, words = context.view(player.seat), context.words
    orders = [
        {
            "ask": order,
            "words": words.ask(order),
            "options": [(target, words.name(target)) for target in order.targets],
            "places": [*(order.answer.targets if order.answer else ()), *[None] * 3][
                : min(order.count, len(order.targets))
            ],
        }
        for order in seen.orders
    ]
    variables = {"game": context.game, "seat": panels.seat_card(context, player), "orders": orders}
    return render(request, "games/seat.html", variables | {"timeline": timeline(context, seen)})


@game_form
def order(request: SignedIn, game_id: str) -> HttpResponse:
    context, _player = _own_seat(request, game_id)
    with refusals_as_messages(request):
        private_messages.leave_order(game_id, request.user, *_choice(request, context))
        messages.success(request, _("Your standing order has been noted."))
    return redirect("games:seat", game_id)


@game_form
def watch(request: SignedIn, game_id: str) -> HttpResponse:
    context = get_game(request.user, game_id)
    with refusals_as_messages(request):
        return redirect(rooms.watch(context.game.pk, request.user))
    return redirect(context.game)


@require_safe
@login_required
def trouble(request: SignedIn, game_id: str) -> HttpResponse:
    """Shows a leader or an administrator that a game's close has failed."""
    context = get_game(request.user, game_id)
    if not (request.user.is_superuser or context.is_led_by(request.user)):
        raise Http404
    return render(request, "games/trouble.html", {"game": context.game})


def _own_seat(request: SignedIn, game_id: str) -> tuple[GameContext, Player]:
    context = get_game(request.user, game_id)
    if (player := context.player_of(request.user)) is None:
        raise Http404
    return context, player


def _choice(request: HttpRequest, context: GameContext) -> Choice:
    return choice_from(context, request.POST.get("ask", ""), request.POST.getlist("target"))
