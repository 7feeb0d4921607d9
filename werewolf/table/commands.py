"""Carries out a button's command: a verb and its arguments, the same over the socket and in a form."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import NamedTuple

from django.utils.translation import gettext as _

from forum.policy import NotAllowed
from werewolf.table import delivery, guests, lobby, questions, stages
from werewolf.table.context import changing


class Serial(NamedTuple):
    """Numbers a page's commands, so that one which is sent again, or overtaken by a later one, changes nothing."""

    page: int
    number: int


@dataclass(frozen=True)
class ButtonCommand:
    action: Callable[..., None]  # takes the context, the guest who asks, and the arguments as text
    host_only: bool = False
    lobby_only: bool = False


COMMANDS = {
    "sit": ButtonCommand(lobby.sit_down, lobby_only=True),
    "watch": ButtonCommand(lobby.only_watch, lobby_only=True),
    "confirm": ButtonCommand(lobby.confirm_order, lobby_only=True),
    "seat_rest": ButtonCommand(lobby.seat_the_rest, host_only=True, lobby_only=True),
    "empty_circle": ButtonCommand(lobby.empty_the_circle, host_only=True, lobby_only=True),
    "add_bot": ButtonCommand(lobby.add_bot, host_only=True, lobby_only=True),
    "fill": ButtonCommand(lobby.fill_with_bots, host_only=True, lobby_only=True),
    "deck": ButtonCommand(lobby.change_deck, host_only=True, lobby_only=True),
    "suggest": ButtonCommand(lobby.suggest_deck, host_only=True, lobby_only=True),
    "rearrange": ButtonCommand(lobby.rearrange, host_only=True),
    "move": ButtonCommand(lobby.move, host_only=True),
    "start": ButtonCommand(stages.start, host_only=True),
    "cut": ButtonCommand(stages.cut_short, host_only=True),
    "stretch": ButtonCommand(stages.extend_stage, host_only=True),
    "stop": ButtonCommand(stages.stop, host_only=True),
    "rematch": ButtonCommand(stages.rematch, host_only=True),
    "lobby": ButtonCommand(stages.back_to_lobby, host_only=True),
    "tap": ButtonCommand(questions.tap),
    "back": ButtonCommand(questions.go_back),
    "heard": ButtonCommand(guests.check_sound),
    "played": ButtonCommand(delivery.note_played),
    "missed": ButtonCommand(delivery.note_missed),
    "join_in": ButtonCommand(guests.join_in),
    "output_changed": ButtonCommand(guests.note_output_change),
    "leave": ButtonCommand(guests.leave),
    "become_host": ButtonCommand(guests.become_host),
    "send_away": ButtonCommand(guests.remove_guest, host_only=True),
    "lock": ButtonCommand(guests.lock, host_only=True),
    "hand_over": ButtonCommand(guests.hand_over, host_only=True),
    "take_out": ButtonCommand(guests.eliminate_seat, host_only=True),
}


def perform(table_id: str, guest_id: str, text: str, serial: Serial | None = None) -> None:
    verb, *arguments = text.split(" ")
    command = COMMANDS.get(verb)
    if command is None or len(arguments) != len(signature(command.action).parameters) - 2:
        raise NotAllowed(_("The table did not understand that. Reload the page."))
    with changing(table_id) as context:
        guest = context.guest(guest_id)
        if guest.has_left:
            raise NotAllowed(_("That guest is no longer at the table."))
        if serial:
            if guest.last_serial and (last := Serial(*guest.last_serial)).page == serial.page and serial <= last:
                context.only_for = []
                return
            guest.last_serial = list(serial)
        if command.host_only and not guest.is_host:
            raise NotAllowed(_("Only the host can do that."))
        if command.lobby_only and context.game:
            raise NotAllowed(_("The game has already started."))
        command.action(context, guest, *arguments)
