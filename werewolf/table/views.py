import io

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from forum.policy import NotAllowed
from game_core import proof
from werewolf.table import joining, lobby
from werewolf.table.commands import perform
from werewolf.table.context import TableContext
from werewolf.table.forms import HouseRulesForm, NameForm, TableCodeForm
from werewolf.table.messages import GONE, Ping, Tap, read
from werewolf.table.models import TIME_FOR_SETTINGS, Guest, Table, is_local
from werewolf.table.polling import answer_poll
from werewolf.table.screens import Screen, screen_of, seat_labels
from werewolf.table.stages import record_heartbeat
from werewolf.table.words import SOUND_NAMES

KEY_SECONDS = 2 * 24 * 60 * 60


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def _guest(request: HttpRequest, table_id: str) -> Guest | None:
    return joining.guest_with_key(table_id, request.COOKIES.get(joining.KEY_COOKIE, ""))


def _to_the_table(request: HttpRequest, table: Table, key: str) -> HttpResponse:
    """Redirect to a table and set the guest's key.

    The cookie's path is the table's own, so one phone can sit at two.
    """
    path = reverse("table:table", args=[table.id])
    response = redirect(path)
    response.set_cookie(
        joining.KEY_COOKIE, key, KEY_SECONDS, path=path, secure=request.is_secure(), httponly=True, samesite="Lax"
    )
    return response


def _posted(request: HttpRequest) -> dict[str, str] | None:
    return request.POST.dict() if request.method == "POST" else None


def _home_page(request: HttpRequest, code_form: TableCodeForm, name_form: NameForm) -> HttpResponse:
    status = 400 if code_form.is_bound or name_form.is_bound else 200
    return render(request, "table/home.html", {"code_form": code_form, "name_form": name_form}, status=status)


def home(request: HttpRequest) -> HttpResponse:
    form = TableCodeForm(_posted(request))
    if form.is_valid():
        try:
            return redirect("table:table", joining.find_table(form.cleaned_data["code"], address=_address(request)).id)
        except NotAllowed as refusal:
            form.add_error("code", str(refusal))
    return _home_page(request, form, NameForm())


def open_table(request: HttpRequest) -> HttpResponse:
    form = NameForm(_posted(request))
    if form.is_valid():
        # The host's own "localhost" means nothing to the other phones.
        here = request.build_absolute_uri("/").rstrip("/")
        site = settings.SITE_URL if is_local(here) else here
        try:
            table, key = joining.open_table(form.cleaned_data["name"], site_address=site, address=_address(request))
            return _to_the_table(request, table, key)
        except NotAllowed as refusal:
            form.add_error("name", str(refusal))
    return _home_page(request, TableCodeForm(), form)


def _live_page(request: HttpRequest, table: Table, screen: Screen) -> HttpResponse:
    context = {
        "table": table,
        "screen": mark_safe(screen.html),
        "sounds": {name: static(f"table/sounds/{name}.wav") for name in SOUND_NAMES},
        "seconds_left": screen.deadline and max(0, round((screen.deadline - timezone.now()).total_seconds())),
    }
    return render(request, "table/live.html", context)


@never_cache
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = Table.objects.filter(id=table_id).first()
    if table is None:
        return render(request, "table/cleared.html", status=404)
    guest = _guest(request, table_id)
    if (
        guest
        and record_heartbeat(table_id, guest.id, can_play_sound=False)
        and (screen := screen_of(table_id, guest.id))
    ):
        Guest.objects.filter(id=guest.id).update(excused_until=None)
        return _live_page(request, table, screen)
    form = NameForm(_posted(request))
    if form.is_valid():
        try:
            key = joining.join(table_id, form.cleaned_data["name"], address=_address(request))
            return _to_the_table(request, table, key)
        except NotAllowed as refusal:
            form.add_error("name", str(refusal))
    seated = TableContext(table)
    context = {
        "form": form,
        "host": seated.host,
        "has_begun": table.deadline,
        "is_closed": joining.is_closed(seated),
        "was_removed": bool(request.COOKIES.get(joining.KEY_COOKIE)),
    }
    return render(request, "table/join.html", context, status=400 if form.is_bound else 200)


@require_POST
def do(request: HttpRequest, table_id: str) -> HttpResponse:
    """Carry out a button's command for a page without JavaScript, as the socket does."""
    command = request.POST.get("do", "")
    if guest := _guest(request, table_id):
        try:
            perform(table_id, guest.id, command)
        except NotAllowed as refusal:
            messages.error(request, str(refusal))
    if command != "leave":
        return redirect("table:table", table_id)
    # A key that opens nothing is taken as the sign of a guest who was removed.
    response = redirect("table:home")
    response.delete_cookie(joining.KEY_COOKIE, reverse("table:table", args=[table_id]), samesite="Lax")
    return response


@require_POST
def poll(request: HttpRequest, table_id: str) -> HttpResponse:
    guest = _guest(request, table_id)
    if guest is None:
        return JsonResponse({"messages": [GONE]}, status=403)
    ping, tap = read(request.POST.get("ping")), read(request.POST.get("tap"))
    if not isinstance(ping, Ping) or ("tap" in request.POST and not isinstance(tap, Tap)):
        return HttpResponseBadRequest()
    page, shown = request.POST.get("page", ""), request.POST.get("shown", "")
    answers = answer_poll(table_id, guest.id, ping, tap if isinstance(tap, Tap) else None, page=page, shown=shown)
    return JsonResponse({"messages": answers})


@never_cache
def house_rules(request: HttpRequest, table_id: str) -> HttpResponse:
    guest = _guest(request, table_id)
    if guest is None:
        return redirect("table:table", table_id)
    if guest.is_host and not guest.table.log:
        Guest.objects.filter(id=guest.id).update(excused_until=timezone.now() + TIME_FOR_SETTINGS)
    elif request.method != "POST":  # What was typed comes back with the refusal.
        messages.error(request, _("Only the host can change the settings, and only before the game."))
        return redirect("table:table", table_id)
    suggested = lobby.planned_setup(TableContext(guest.table), with_house_rules=False)
    form = HouseRulesForm(_posted(request), guest.table, suggested)
    if form.is_valid():
        try:
            confirm = form.cleaned_data["all_confirm_order"]
            lobby.save_house_rules(table_id, guest.id, form.house_rules(), all_confirm_order=confirm)
            return redirect("table:table", table_id)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    context = {"form": form, "table": guest.table}
    return render(request, "table/settings.html", context, status=400 if form.is_bound else 200)


def qr_code(request: HttpRequest, table_id: str) -> HttpResponse:
    table = get_object_or_404(Table.objects.defer("log"), id=table_id)
    picture = io.BytesIO()
    import segno  # On first use, since it takes 1 MiB in every process.

    code = segno.make_qr(table.site_address + reverse("table:table", args=[table.id]), error="m")
    code.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


@never_cache
def proof_of_deal(request: HttpRequest, table_id: str) -> HttpResponse:
    guest = _guest(request, table_id)
    game = TableContext(guest.table).game if guest else None
    if game is None or not game.state.ended:
        raise Http404
    return JsonResponse(proof(game, seat_labels(game)), headers={"Content-Disposition": "attachment"})
