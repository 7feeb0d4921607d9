"""The public pages of the roles, the sandbox, and the deal with cards seated by hand."""

from collections.abc import Mapping
from copy import copy

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from game_core import SetupError, check_setup
from game_core.rulesets.composed import FACTIONS, PRESETS, ROLES, modifiers_for, parse_card
from game_core.rulesets.composed.cards import ONLY_FOR
from werewolf.games.context import GameContext
from werewolf.games.dealing import seating, short_deck
from werewolf.games.models import Game
from werewolf.planning.rulesets.composed import catalogue, sharing
from werewolf.planning.rulesets.composed.listing import LONGEST_LIST, Listing, read_listing
from werewolf.planning.rulesets.composed.sandbox import NIGHTS, Sandbox
from werewolf.planning.views.announcing import led_game
from werewolf.rulebook import Wording
from werewolf.rulebook.rulesets.composed import COMPOSED
from werewolf.rulebook.rulesets.composed.cards import modifier_text
from werewolf.rulebook.rulesets.composed.names import FACTION_WORDS, MODIFIER_NAMES, PRESET_NAMES

LONGEST_VISITORS_LIST = 1000  # Unknown words are slow to read, and a visitor has no account to answer for them.
EXAMPLE = ("mafia", "mafia roleblocker", "town bus_driver", "town cop", "town doctor", "town", "town")


def roles(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")
    variables = {"roles": catalogue.search(query), "query": query}
    return render(request, "planning/rulesets/composed/roles.html", variables)


def role(request: HttpRequest, role_id: str) -> HttpResponse:
    if (ability := ROLES.get(role_id)) is None:
        raise Http404
    sides = ONLY_FOR.get(ability.effects[0], FACTIONS)
    variables = {
        "role": catalogue.entry_for(ability),
        "sides": [FACTION_WORDS[side] for side in sides],
        "example": COMPOSED.roles[f"{sides[0]} {role_id}"],
        "modifiers": [(MODIFIER_NAMES[kind].format(count="N"), modifier_text(kind)) for kind in modifiers_for(ability)],
        "presets": [
            PRESET_NAMES[id]
            for id, setup in PRESETS.items()
            if any(role_id in parse_card(card).roles for card in setup.possible_cards())
        ],
    }
    return render(request, "planning/rulesets/composed/role.html", variables)


def sandbox(request: HttpRequest) -> HttpResponse:
    """Tries a night with the list that is sent. It knows of no game, so it is open to all."""
    example = Game(ruleset=COMPOSED.id, seat_count=len(EXAMPLE), deck=EXAMPLE)
    return _sandbox(request, example)


@login_required
def sandbox_of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    return _sandbox(request, _led_composed_game(request, game_id))


def _sandbox(request: HttpRequest, game: Game) -> HttpResponse:
    data = request.POST.copy()
    sharing.take_settings(data)
    text = data.get(sharing.LIST, str(Listing.of(game.setup, game.role_names)))
    night = next((night for night in NIGHTS if str(night) == data.get("night")), NIGHTS[0])
    variables = {"game": None if game._state.adding else game, "text": text, "night": night, "nights": NIGHTS}
    try:
        longest = LONGEST_LIST if request.user.is_authenticated else LONGEST_VISITORS_LIST
        if len(text) > longest:
            raise NotAllowed(_("The list can have at most {limit} characters.").format(limit=longest))
        played = _played(game, text, night, {name: data.get(name, "") for name in data})
    except NotAllowed as refusal:
        played = {"refusal": str(refusal)}
    return render(request, "planning/rulesets/composed/sandbox.html", variables | played)


def _played(game: Game, text: str, night: int, data: Mapping[str, str]) -> dict[str, object]:
    listing = read_listing(text)
    if listing.unread:
        raise NotAllowed(_("Not understood: “{line}”").format(line=next(iter(listing.unread))))
    named = copy(game)
    named.role_names = game.role_names | listing.manual_names
    words, setup = Wording(named), listing.setup()
    try:
        check_setup(setup)
    except SetupError as error:
        raise NotAllowed(words.refusal(error)) from error
    decks = {str(number): deck for number, deck in enumerate(setup.possible_decks())}
    chosen = data["deck"] if data.get("deck") in decks else "0"
    draws = {number: ", ".join(map(words.role, deck[len(setup.deck) :])) for number, deck in decks.items()}
    played = Sandbox(named, decks[chosen], night, data)
    return {"sandbox": played, "outcomes": played.outcomes(), "draws": draws if setup.slots else {}, "chosen": chosen}


@login_required
def deal_by_hand(request: HttpRequest, game_id: str) -> HttpResponse:
    """Deals at once, so that the cards go to the people on the list as it now stands."""
    game = _led_composed_game(request, game_id)
    if game.status != Game.Status.SIGNUP:
        return redirect("desk:desk", game.pk)
    context, refusal = GameContext(game), ""
    form = forms.Form(request.POST if request.method == "POST" else None, label_suffix="")
    try:
        users = seating.next_to_be_seated(context)
        deck = dict.fromkeys(short_deck.deck_for(game, len(users)))
        cards = [("", _("Random")), *((card, capfirst(context.words.role(card))) for card in deck)]
        for user in users:
            form.fields[f"card_{user.username}"] = forms.ChoiceField(label=user.username, choices=cards, required=False)
        if form.is_valid():
            # From the data, not the fields: a card for someone who has left the list must not be passed over.
            sent = ((name, card) for name, card in request.POST.dict().items() if name.startswith("card_") and card)
            seating.deal(game.pk, by_hand={name.removeprefix("card_"): card for name, card in sent})
            return redirect("desk:desk", game.pk)
    except NotAllowed as error:
        refusal = str(error)
    return render(
        request, "planning/rulesets/composed/deal_by_hand.html", {"game": game, "form": form, "refusal": refusal}
    )


def _led_composed_game(request: HttpRequest, game_id: str) -> Game:
    game = led_game(request, game_id)
    if game.ruleset != COMPOSED.id:
        raise Http404
    return game
