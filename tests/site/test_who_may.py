"""Who may do what, over every route. A new route goes into the table.

Someone may see a page if he gets it, and may send a form if that changes what the row says it changes.
"""

from copy import deepcopy
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse

from forum.models import Block, Board, Bookmark, Membership, Persona, Picture, Post, Preferences, Reading, Thread
from moderation.models import Appeal, Leading, Opening, Report, Sanction
from tests.secrecy.routes import named_routes
from tests.secrecy.undoing import undone
from tests.site.community import Community
from tests.site.push.service import Browser
from werewolf.accounts.joining.models import Admission, InvitationLink
from werewolf.accounts.models import User
from werewolf.discord.models import Webhook
from werewolf.games.models import Game, LogEntry, Note, Player, Ruling, Signup, Story, UnresolvedMessage, Watcher
from werewolf.planning.models import CalendarFeed, SavedSetup
from werewolf.privacy.models import Site
from werewolf.push.models import Device
from werewolf.sharing.models import PlannedGame
from werewolf.table.models import Guest, Table

# Player is a wolf and Dead a villager; Playing moderator is a living villager. The other staff do not play.
VISITOR, MEMBER, PLAYER, DEAD = {"Visitor"}, {"Member"}, {"Player"}, {"Dead"}
LEADER, OTHER_LEADER, ADMINISTRATOR = {"Leader"}, {"Other leader"}, {"Administrator"}
MODERATOR, PLAYING_MODERATOR = {"Moderator"}, {"Playing moderator"}

LIVING = PLAYER | PLAYING_MODERATOR
SEATED = LIVING | DEAD
STAFF = MODERATOR | PLAYING_MODERATOR | ADMINISTRATOR
OUTSIDERS = MEMBER | OTHER_LEADER | MODERATOR | ADMINISTRATOR
MEMBERS = SEATED | LEADER | OUTSIDERS
EVERYONE = MEMBERS | VISITOR
NOBODY = set()


class Row(NamedTuple):
    route: str
    things: tuple[str, ...]  # The community's names for what fills the route's parameters.
    who: set[str]
    changes: type | None = None  # None where being answered is all there is to it.
    form: dict | None = None
    query: str = ""


def see(who, routes, *things):
    return [Row(route, things, who) for route in routes.split()]


def send(who, route, *things, changes, query="", **form):
    return [Row(route, things, who, changes, form, query)]


def within(namespace, names):
    return " ".join(namespace + name for name in names.split())


READING = within("forum:", "thread news thread_by activity")
CORRECTIONS = within(
    "desk:",
    "pause resume deadline close enter_answer void_answer strike_miss replace strike_off invite uninvite admit remove"
    " deal_again retract end cancel",
)

FORUM = [
    *see(EVERYONE, "games:home forum:boards forum:search"),
    *see(EVERYONE, "forum:board", "board"),
    *see(MEMBERS, "forum:board", "members' board"),
    *see(EVERYONE, READING, "square"),
    *see(MEMBERS, "forum:thread", "members' topic"),
    *see(PLAYER | LEADER, READING, "wolves"),
    *see(PLAYER | LEADER, "forum:thread forum:reply", "player's seat"),
    *see(DEAD | LEADER, "forum:thread", "graveyard"),
    *see(LEADER, "forum:thread", "spectators"),
    *see(MEMBER | OTHER_LEADER, "forum:thread forum:leave", "conversation"),
    *see(NOBODY, "forum:leave forum:arrange", "wolves"),
    *see(EVERYONE, "forum:post forum:history games:tally_at", "player's post"),
    *see(PLAYER | LEADER, "forum:post forum:history moderation:report_post", "wolves' post"),
    *see(EVERYONE, "forum:persona", "member"),
    *see(PLAYER | LEADER, "forum:picture", "wolves' picture"),
    *see(MEMBERS, within("forum:", "inbox bookmarks notifications preferences mentions upload profile_settings")),
    *see(MEMBERS, "forum:notification", "nothing"),
    *send(LIVING | LEADER, "forum:reply", "square", changes=Post, text="Hello"),
    *send(MEMBERS, "forum:reply", "café", changes=Post, text="Hello"),
    *send(PLAYER | LEADER, "forum:reply", "wolves", changes=Post, text="Hello"),
    *send(PLAYER | LEADER, "forum:reply", "player's seat", changes=Post, text="Hello"),
    *send(DEAD | LEADER, "forum:reply", "graveyard", changes=Post, text="Hello"),
    *send(PLAYER | LEADER, "forum:draft", "wolves", changes=Reading, text="Hello"),
    *send(PLAYER | LEADER, "forum:follow", "wolves", changes=Reading, following="1"),
    *send(PLAYER | LEADER, "forum:mark_read", "wolves", changes=None),
    *send(PLAYER | LEADER, "forum:mark_unread", "wolves' post", changes=None),
    *see(PLAYER | LEADER, "forum:reactions", "wolves' post"),
    *send(NOBODY, "forum:reactions", "player's post", changes=Post, emoji="👍"),
    *send(PLAYER | LEADER, "forum:bookmark", "wolves' post", changes=Bookmark, marked="1"),
    *send(PLAYER | LEADER, "forum:quote", "wolves", changes=None, quote="{wolves' post}"),
    *send(PLAYER | LEADER, "forum:preview", changes=None, text="Hello", reply_to="{wolves}"),
    *send(PLAYER, "forum:edit", "player's post", changes=Post, text="Changed"),
    *send(NOBODY, "forum:edit", "dead player's post", changes=Post, text="Changed"),
    *send(NOBODY, "forum:reply", "players' conversation", changes=Post, text="It was Finn"),
    *send(NOBODY, "forum:edit", "dead player's message", changes=Post, text="It was Finn"),
    *send(MEMBER | OTHER_LEADER, "forum:leave", "conversation", changes=Membership),
    *send(MEMBERS, "forum:new_topic", "board", changes=Thread, title="New", text="Hello"),
    *send(OUTSIDERS | LEADER, "forum:new_conversation", changes=Thread, to="Player", title="Psst", text="Hello"),
    *send(MEMBERS - MEMBER, "forum:block", "member", changes=Block, blocked="1"),
    *send(MEMBER, "forum:avatar", changes=Picture, remove="1"),  # Only he has one, and each removes his own.
    *send(MEMBERS - DEAD, "forum:profile_settings", changes=Persona, text="A signature"),
    *send(EVERYONE, "forum:unsubscribe", "unsubscribe link", changes=Preferences),
    *send(STAFF, "forum:arrange", "café", changes=Thread, change="lock"),
    *send(NOBODY, "forum:arrange", "square", changes=Thread, change="lock"),
    *see(MEMBERS, "forum:members"),
    *see(STAFF, "forum:board", "staff's board"),
    *see(STAFF, READING, "staff's topic"),
    *see(NOBODY, READING, "hidden topic"),
    *send(STAFF | MEMBER, "forum:rename", "café", changes=Thread, title="Renamed"),
    *send(NOBODY, "forum:rename", "wolves", changes=Thread, title="Renamed"),
    *send(ADMINISTRATOR, "forum:manage_boards", changes=Board, name="Another"),
    *send(ADMINISTRATOR, "forum:manage_board", "board", changes=Board, name="Renamed"),
]

GAMES = [
    *see(EVERYONE, "games:game planning:rules", "game"),
    *see(EVERYONE, "games:votes", "finished game"),
    *see(SEATED, "games:seat", "game"),
    *see(LEADER | ADMINISTRATOR, "games:trouble", "game"),
    *send(MEMBERS, "games:notebook", "game", changes=Note, **{"text-None": "Hmm"}),
    *see(SEATED, "games:away", "game"),
    *send(OUTSIDERS, "games:sign_up", "game", changes=Signup, wish="reserve"),
    *send(MEMBERS - LEADER - MEMBER, "games:sign_up", "open game", changes=Signup, wish="join"),
    *send(MEMBER | LEADER, "games:undo_signup", "open game", "member's sign-up", changes=Signup),
    *send(SEATED, "games:confirm_role", "game", changes=Player),
    *send(PLAYER, "games:answer", "game", changes=LogEntry, ask="eat", target="{villager's seat}"),
    *send(PLAYER, "games:order", "game", changes=LogEntry, ask="ranking", target="{villager's seat}"),
    *send(OUTSIDERS | LEADER, "games:watch", "game", changes=Watcher),
    *send(MEMBERS - LEADER, "planning:rules", "game", changes=Signup),
    *see(EVERYONE, "planning:rulesets", "ruleset"),
    *see(EVERYONE, "planning:roles planning:sandbox"),
    *see(EVERYONE, "planning:role", "role"),
    *see(LEADER, "planning:sandbox_of_game planning:deal_by_hand planning:edit", "composed game"),
    *send(LEADER, "planning:deal_by_hand", "composed game", changes=LogEntry),
    *see(EVERYONE, "planning:feed", "calendar link"),
    *see(MEMBERS, "planning:announce"),
    *send(MEMBERS, "planning:calendar", changes=CalendarFeed),
    *send(LEADER, "planning:edit", "game", changes=Game, title="Renamed", story_wait_minutes="0"),
    *send(LEADER, "planning:save_setup", "game", changes=SavedSetup, name="Again"),
    *send(LEADER, "planning:forget_setup", changes=SavedSetup, setup="{leader's setup}"),
    *see(EVERYONE, "archive:archive"),
    *see(EVERYONE, "archive:member_games", "member"),
    *see(EVERYONE, within("archive:", "replay proof script votes html_export"), "finished game"),
    *see(NOBODY, within("archive:", "replay proof script votes html_export"), "game"),
    *send(MEMBERS, "practice:start", changes=Game, ruleset="one-night", part="lot"),
    *see(MEMBER, "games:game", "practice game"),
    *send(MEMBER, "practice:move_on", "practice game", changes=LogEntry, step="1"),
    *send(MEMBER, "practice:abandon", "practice game", changes=Game),
    *send(NOBODY, "practice:move_on", "game", changes=LogEntry, step="3"),
    *send(NOBODY, "practice:abandon", "game", changes=Game),
]

DESK = [
    *see(LEADER, f"desk:desk desk:stories desk:story desk:banner {CORRECTIONS}", "game"),
    *see(OTHER_LEADER, "desk:desk", "finished game"),
    *send(LEADER, "desk:deal", "open game", changes=Player),
    *send(LEADER, "desk:start", "dealt game", changes=Game),
    *send(LEADER, "desk:story_wait", "game", changes=Game, minutes="15"),
    *send(LEADER, "desk:story", "game", changes=Story, text="It was a dark night", query="outcome=eaten"),
    *send(LEADER, "desk:unresolved_message", "game", "unresolved_message", changes=UnresolvedMessage, dismiss="1"),
    *see(LEADER, "desk:review", "game"),
    *send(LEADER, "desk:publish", "game", changes=None),
    *send(LEADER, "desk:private_answer", "game", changes=None),
    *send(LEADER, "desk:remove", "game", changes=Ruling, seat="{villager's seat}", seen="{removal}", reason="Gone"),
    *send(MEMBER, "desk:invitation", "game", changes=Ruling, accept="1"),
]

# The two moderators who do not play have opened no secrets, so a report from the wolves' room stays shut to them.
MODERATION = [
    *see(MEMBERS, "moderation:record"),
    *send(MEMBERS, "moderation:report_post", "player's post", changes=Report, reason="Rude"),
    *send(MEMBER, "moderation:appeal", "warning", changes=Appeal, plea="Unfair"),
    *see(STAFF, within("moderation:", "dashboard log sanctions members")),
    *see(STAFF, "moderation:sanction", "warning"),
    *see(NOBODY, "moderation:sanction moderation:appeal", "sealed card"),
    *see(STAFF, "moderation:picture", "café report", "café picture"),
    *see(STAFF - PLAYING_MODERATOR, "moderation:report", "wolves' report"),
    *see(NOBODY, "moderation:picture", "wolves' report", "wolves' picture"),
    *send(STAFF, "moderation:report", "café report", changes=Report, outcome="dismissed"),
    *send(NOBODY, "moderation:report", "wolves' report", changes=Report, outcome="dismissed"),
    *send(STAFF - PLAYING_MODERATOR, "moderation:open_secrets", "wolves' report", changes=Opening, understood="1"),
    *send(STAFF, "moderation:member", "member", changes=Sanction, kind="warning", reason="Spam"),
    *send(STAFF, "moderation:lift", "warning", changes=Sanction, reason="Enough"),
    *send(STAFF - MODERATOR, "moderation:decide", "appealed warning", changes=Appeal, verdict="granted", answer="Yes"),
    *see(MEMBERS, "moderation:reported", "player's post"),
    *see(STAFF, "moderation:hidden_threads"),
    *send(STAFF, "moderation:hide_thread", "café", changes=Thread, reason="Spam"),
    *send(NOBODY, "moderation:hide_thread", "square", changes=Thread, reason="Spam"),
    *send(STAFF, "moderation:cancel_game", "open sign-up", changes=Game, reason="Spam"),
    *send(NOBODY, "moderation:cancel_game", "square", changes=Game, reason="Spam"),
    *send(STAFF, "moderation:hidden_thread", "hidden topic", changes=Thread, board="{board}"),
    *send(STAFF, "moderation:remove_spammer", "member", changes=Post, reason="Spam"),
    *send(ADMINISTRATOR, "moderation:people", changes=Leading, leading="named"),
    *send(ADMINISTRATOR, "moderation:change_right", "member", changes=User, change="moderates"),
]

ACCOUNTS = [
    *see(EVERYONE, "privacy:policy privacy:imprint operations:healthz account_inactive account_reset_password"),
    *see(EVERYONE, "account_email_verification_sent account_reset_password_done account_reset_password_from_key_done"),
    *see(EVERYONE, "account_login account_signup account_logout"),
    *see(EVERYONE, "account_confirm_email", "nothing"),
    *see(EVERYONE, "account_reset_password_from_key", "nothing", "nothing"),
    *see(NOBODY, "accounts:first_run", "nothing"),
    *see(MEMBERS, within("account_", "email change_password set_password reauthenticate")),
    *see(MEMBERS, "privacy:data privacy:download privacy:delete"),
    *see(MEMBERS, within("mfa_", "index activate_totp generate_recovery_codes")),
    # Nobody here has a second factor, so the first two only send a member on.
    *see(MEMBERS, "mfa_authenticate mfa_reauthenticate"),
    *see(NOBODY, within("mfa_", "deactivate_totp view_recovery_codes download_recovery_codes")),
    *send(MEMBERS - SEATED, "accounts:settings", changes=User, username="Another name", language="en", time_zone="UTC"),
    *see(MEMBERS, "accounts:settings"),
    *send(MEMBERS, "accounts:language", changes=User, language="nl"),
    *see(EVERYONE, "joining:waiting"),
    *see(NOBODY, "joining:invited", "nothing"),
    *send(ADMINISTRATOR, "joining:rules", changes=Admission, way="approval"),
    *send(ADMINISTRATOR, "joining:rules", changes=InvitationLink, uses="1", days="7"),
    *send(ADMINISTRATOR, "discord:site", changes=Webhook, address="https://discord.com/api/webhooks/1/a"),
    *send(LEADER, "discord:game", "game", changes=Webhook, address="https://discord.com/api/webhooks/1/a"),
    *see(EVERYONE, "sharing:upcoming sharing:games_feed"),
    *send(MEMBERS, "sharing:upcoming", changes=PlannedGame, title="Next", starts_on="2028-01-01"),
    *see(LEADER, "sharing:plan", "leader's plan"),
    *see(EVERYONE, "sharing:board_feed", "board"),
    *see(NOBODY, "sharing:board_feed", "members' board"),
    *see(EVERYONE, "sharing:thread_feed", "square"),
    *see(NOBODY, "sharing:thread_feed", "wolves"),
    *see(MEMBERS, "socialaccount_connections"),
    # No provider is switched on here.
    *see(NOBODY, "socialaccount_signup discord_login discord_callback google_login google_callback"),
    *see(EVERYONE, "push:manifest push:icon push:worker"),
    *send(MEMBERS, "push:subscribe", changes=Device, **Browser().subscription),
    *send(MEMBER, "push:device", "member's device", changes=Device, remove="1"),
    *see(ADMINISTRATOR, "privacy:administrators"),
    *send(ADMINISTRATOR, "privacy:looks", changes=Site, welcome="Hello"),
    *send(ADMINISTRATOR, "privacy:site_settings", changes=Site, name="Renamed"),
]

# A form's values go through `format_map`, hence the doubled braces.
PING, TAP = '{{"type": "ping", "sent": 0, "ready": false}}', '{{"type": "do", "command": "lock on"}}'
# An account counts for nothing at a table. The member's phone opened this one, and the others have not joined.
TABLE = [
    *see(EVERYONE, "table:home"),
    *see(EVERYONE, "table:table table:qr", "table"),
    *see(NOBODY, "table:deal", "table"),
    *send(EVERYONE, "table:open", changes=Table, name="Host"),
    *send(EVERYONE - MEMBER, "table:table", "table", changes=Guest, name="Guest"),
    *send(MEMBER, "table:do", "table", changes=Table, do="lock on"),
    *send(MEMBER, "table:poll", "table", changes=Table, ping=PING, tap=TAP),
    *see(MEMBER, "table:settings", "table"),
]

ROWS = [*FORUM, *GAMES, *DESK, *MODERATION, *ACCOUNTS, *TABLE]


def ask(community, name, row):
    """The response, and whether it changed what the row is about. Nothing of it is kept."""
    things, client = community.things, community.clients[name]
    url = f"{reverse(row.route, args=[things[thing] for thing in row.things])}?{row.query}"
    cookies = deepcopy(client.cookies)
    with undone():
        before = stored(row.changes)
        if row.form is None:
            response = client.get(url)
        else:
            response = client.post(url, {field: value.format_map(things) for field, value in row.form.items()})
        has_changed = stored(row.changes) != before
    client.cookies = cookies
    return response, has_changed


def stored(model):
    return model and list(model.objects.order_by("pk").values_list())


def may(community, name, row):
    response, has_changed = ask(community, name, row)
    assert response.status_code != 405, f"{row.route} does not take this method"
    if row.changes:
        return has_changed
    if response.status_code == 302:
        return not response.url.startswith(("/accounts/login/", "/table/"))
    return response.status_code not in (403, 404)


@pytest.fixture
def community(db, clock):
    return Community(clock)


def test_every_route_is_in_the_table():
    assert {row.route for row in ROWS} == named_routes().keys()


def test_who_may_do_what(community):
    wrong = []
    for row in ROWS:
        allowed = {name for name in sorted(EVERYONE) if may(community, name, row)}
        if allowed != row.who:
            wrong.append(f"{row.route} {row.things}: also {allowed - row.who}, but not {row.who - allowed}")
    assert not wrong, "\n".join(wrong)


def test_whoever_must_log_in_first_is_then_sent_to_a_page(community):
    """A form's own address may take only a POST, and the way back from the log-in is a GET."""
    dead_ends = []
    for row in ROWS:
        sent_to = ask(community, "Visitor", row)[0].get("Location", "") if row.form is not None else ""
        for back in parse_qs(urlsplit(sent_to).query).get("next", ()):
            if community.clients[min(row.who or LEADER)].get(back).status_code == 405:
                dead_ends.append(row.route)
    assert not dead_ends
