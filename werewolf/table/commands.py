"""What a button can ask for. A command is a verb and its arguments, the same over the socket and in a form."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature

from django.utils.translation import gettext as _

from forum.policy import Refusal
from werewolf.table import guests, lobby, questions, stages
from werewolf.table.party import changing


@dataclass(frozen=True)
class Command:
    action: Callable[..., None]  # takes the party, the guest who asks, and the arguments as text
    host_only: bool = False
    lobby_only: bool = False


COMMANDS = {
    "sit": Command(lobby.sit_down, lobby_only=True),
    "watch": Command(lobby.only_watch, lobby_only=True),
    "confirm": Command(lobby.confirm_order, lobby_only=True),
    "seat_rest": Command(lobby.seat_the_rest, host_only=True, lobby_only=True),
    "empty_circle": Command(lobby.empty_the_circle, host_only=True, lobby_only=True),
    "add_bot": Command(lobby.add_bot, host_only=True, lobby_only=True),
    "fill": Command(lobby.fill_with_bots, host_only=True, lobby_only=True),
    "deck": Command(lobby.change_deck, host_only=True, lobby_only=True),
    "suggest": Command(lobby.suggest_deck, host_only=True, lobby_only=True),
    "move": Command(lobby.move, host_only=True),
    "start": Command(stages.start, host_only=True, lobby_only=True),
    "cut": Command(stages.cut_short, host_only=True),
    "stretch": Command(stages.stretch, host_only=True),
    "stop": Command(stages.stop, host_only=True),
    "rematch": Command(stages.rematch, host_only=True),
    "lobby": Command(stages.back_to_lobby, host_only=True),
    "tap": Command(questions.tap),
    "back": Command(questions.go_back),
    "heard": Command(guests.check_sound),
    "output_changed": Command(guests.note_output_change),
    "leave": Command(guests.leave),
    "become_host": Command(guests.become_host),
    "send_away": Command(guests.send_away, host_only=True),
    "lock": Command(guests.lock, host_only=True),
    "hand_over": Command(guests.hand_over, host_only=True),
    "take_out": Command(guests.take_out, host_only=True),
}


def perform(table_id: str, guest_id: str, text: str) -> None:
    verb, *arguments = text.split(" ")
    command = COMMANDS.get(verb)
    if command is None or len(arguments) != len(signature(command.action).parameters) - 2:
        raise Refusal(_("The table did not understand that. Reload the page."))
    with changing(table_id) as party:
        guest = party.guest(guest_id)
        if guest.has_left:
            raise Refusal(_("That guest is no longer at the table."))
        if command.host_only and not guest.is_host:
            raise Refusal(_("Only the host can do that."))
        if command.lobby_only and party.game:
            raise Refusal(_("The game has already started."))
        command.action(party, guest, *arguments)
