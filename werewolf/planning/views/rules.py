from dataclasses import replace

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game_core import Setup, rules_for
from game_core.rulesets.composed import ROLES
from werewolf.games.context import GameContext, get_game
from werewolf.games.models import Game
from werewolf.games.signup.signups import note_rules_read
from werewolf.planning.decks import cards_of, draws_of
from werewolf.planning.rules import sections_of
from werewolf.planning.rulesets.composed import catalogue
from werewolf.rulebook import RULEBOOKS, HouseRules, Wording, rulebook_for
from werewolf.rulebook.rulesets.composed import COMPOSED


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
    setup = _public_setup(context)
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


def _public_setup(context: GameContext) -> Setup:
    """Returns the setup that everyone may know. A closed one has no cards until its game has been played."""
    game, setup = context.game, context.game.setup
    if game.log_head:
        setup = replace(setup, options=context.view().setup.options)
    if setup.options.get("closed") and not (game.log_head and game.status == Game.Status.FINISHED):
        return replace(setup, deck=(), slots=(), seated=())
    return setup


def _page(game: Game, setup: Setup) -> dict[str, object]:
    words = Wording(game)
    return {
        "rulebook": rulebook_for(game),
        "cards": cards_of(setup, words),
        "draws": draws_of(setup, words),
        "possible_roles": []
        if setup.possible_cards()
        else [catalogue.entry_for(ROLES[id]) for id in setup.possible_roles],
        "has_catalogue": game.ruleset == COMPOSED.id,
        "own_rules": HouseRules.from_json(game.house_rules).own_rules,
        "sections": sections_of(game, setup),
    }
