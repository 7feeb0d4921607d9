from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game_core import Setup, rules_for
from werewolf.games.context import get_game
from werewolf.games.models import Game
from werewolf.games.signup.signups import note_rules_read
from werewolf.planning.decks import cards_of
from werewolf.planning.rules import sections_of
from werewolf.rulebook import RULEBOOKS, Wording, rulebook_for


def of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    context, user = get_game(request.user, game_id), request.user
    game = context.game
    may_confirm = not (game.is_over or context.is_led_by(user))
    if request.method == "POST":
        if not user.is_authenticated:
            return redirect_to_login(request.path)
        if may_confirm:
            note_rules_read(game, user)
        return redirect(f"{request.path}#read")
    setup = context.view().setup if game.log_head else game.setup
    has_read = user.is_authenticated and game.signups.filter(account=user, has_read_rules=True).exists()
    variables = _page(game, setup) | {"game": game, "may_confirm": may_confirm, "has_read": has_read}
    return render(request, "planning/game_rules.html", variables)


def of_ruleset(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    """The rules with every role in play, and with the usual calendar and house rules."""
    if (rulebook := RULEBOOKS.get(ruleset_id)) is None:
        raise Http404
    game = Game(ruleset=rulebook.id, seat_count=0, deck=list(rulebook.roles))
    game.calendar, game.house_rules = rulebook.schedule.to_json(), rulebook.usual_house_rules.to_json()
    setup = game.setup
    variables = _page(game, setup) | {"rulebooks": RULEBOOKS.values(), "rules": rules_for(setup)}
    return render(request, "planning/rulesets.html", variables)


def _page(game: Game, setup: Setup) -> dict[str, object]:
    cards = cards_of(setup, Wording(game))
    return {"rulebook": rulebook_for(game), "cards": cards, "sections": sections_of(game, setup)}
