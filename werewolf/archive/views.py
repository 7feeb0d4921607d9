import json
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from forum.access import checked_id
from forum.models import Persona
from forum.pages.paging import list_page_of
from game_core import LEADER, PUBLIC, Viewer
from werewolf.archive import exports, profiles
from werewolf.archive.downloads import as_file, streamed
from werewolf.archive.finished import games_over, get_finished
from werewolf.archive.html_export import html_export_of
from werewolf.archive.replay import opened_rooms, proof_of, replay_of
from werewolf.archive.summaries import summary_of
from werewolf.games.models import Game
from werewolf.rulebook import RULEBOOKS, Wording, rulebook_for


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    games = games_over(request.user).filter(is_practice=False).exclude(log_head="")
    if (ruleset := request.GET.get("ruleset")) in RULEBOOKS:
        games = games.filter(ruleset=ruleset)
    list_page = list_page_of(request, games.select_related("summary").order_by("-ended_at", "title"))
    rows = []
    for game in list_page:
        summary = summary_of(game) if game.status == Game.Status.FINISHED else None
        victory = Wording(game).victory(summary.winning_side or None) if summary else ""
        rows.append((game, rulebook_for(game).name, summary, victory))
    chosen = ruleset if ruleset in RULEBOOKS else ""
    variables = {"list_page": list_page, "rows": rows, "rulebooks": RULEBOOKS.values(), "chosen": chosen}
    return render(request, "archive/archive.html", variables)


@require_safe
def member_games(request: HttpRequest, persona_id: str) -> HttpResponse:
    members = Persona.objects.filter(kind=Persona.Kind.OWN, account__isnull=False)
    persona = get_object_or_404(members, pk=checked_id(persona_id))
    list_page = list_page_of(request, profiles.seats_of(persona, request.user))
    variables = {"persona": persona, "list_page": list_page, "appearances": profiles.appearances(list_page)}
    return render(request, "archive/member_games.html", variables)


@require_safe
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    context = get_finished(request.user, game_id)
    viewers: dict[str, Viewer] = {"public": PUBLIC, **{str(player.seat): player.seat for player in context.seated}}
    viewer = viewers.get(request.GET.get("as", ""), LEADER)
    variables = replay_of(context, viewer) | {"viewer": viewer, "rooms": opened_rooms(context, request.user)}
    return render(request, "archive/replay.html", variables)


@require_safe
def proof(request: HttpRequest, game_id: str) -> HttpResponse:
    return _json_file(proof_of(get_finished(request.user, game_id)), "proof.json")


@require_safe
def script(request: HttpRequest, game_id: str) -> HttpResponse:
    context = get_finished(request.user, game_id)
    return _json_file(exports.script_of(context), exports.file_name(context, "json"))


@require_safe
def votes(request: HttpRequest, game_id: str) -> HttpResponse:
    context = get_finished(request.user, game_id)
    return HttpResponse(exports.votes_as_csv(context), headers=as_file(exports.file_name(context, "csv"), "text/csv"))


@require_safe
def html_export(request: HttpRequest, game_id: str) -> HttpResponseBase:
    context = get_finished(request.user, game_id)
    return streamed(request, html_export_of(context, request.user), exports.file_name(context, "html"), "text/html")


def _json_file(content: dict[str, Any], name: str) -> HttpResponse:
    return HttpResponse(json.dumps(content, ensure_ascii=False) + "\n", headers=as_file(name, "application/json"))
