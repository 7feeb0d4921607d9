import json
from collections.abc import AsyncIterator, Iterator
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from forum.access import checked_id
from forum.models import Persona
from forum.pages.paging import list_page_of
from game_core import LEADER, PUBLIC, Viewer
from werewolf.archive import exports, profiles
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
    return HttpResponse(exports.votes_as_csv(context), headers=_as_file(exports.file_name(context, "csv"), "text/csv"))


@require_safe
def html_export(request: HttpRequest, game_id: str) -> StreamingHttpResponse:
    context = get_finished(request.user, game_id)
    pieces = _localised(
        html_export_of(context, request.user), translation.get_language(), timezone.get_current_timezone_name()
    )
    # Under ASGI Django would gather a plain iterator whole before it sent a byte.
    content = _awaited(pieces) if isinstance(request, ASGIRequest) else pieces
    return StreamingHttpResponse(content, headers=_as_file(exports.file_name(context, "html"), "text/html"))


def _json_file(content: dict[str, Any], name: str) -> HttpResponse:
    return HttpResponse(json.dumps(content, ensure_ascii=False) + "\n", headers=_as_file(name, "application/json"))


def _as_file(name: str, kind: str) -> dict[str, str]:
    disposition = str(content_disposition_header(as_attachment=True, filename=name))
    return {"Content-Type": f"{kind}; charset=utf-8", "Content-Disposition": disposition}


def _localised(pieces: Iterator[str], language: str | None, zone: str) -> Iterator[str]:
    """Yields a stream's pieces in the reader's language and zone, which no longer hold once the view has returned."""
    while True:
        with translation.override(language), timezone.override(zone):
            piece = next(pieces, None)
        if piece is None:
            return
        yield piece


async def _awaited(pieces: Iterator[str]) -> AsyncIterator[str]:
    while (piece := await sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece
