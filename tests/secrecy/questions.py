"""What the viewers ask of each route. A new route goes in here.

Each URL parameter, and each `{something_id}` in a query or a form, is filled in turn with every such thing in the
twin. `{step}` is the current step, `{neighbour}` a member who plays, and `{secret}` a word said only in hidden places.
"""

from typing import NamedTuple


class Question(NamedTuple):
    query: str
    form: dict | None


def get(query=""):
    return Question(query, None)


def post(query="", **form):
    return Question(query, form)


def each(names, *questions, prefix=""):
    return {prefix + name: list(questions) for name in names.split()}


# Asked by every viewer at every moment: the pages that follow the game.
AT_A_GLANCE = {
    "games:home": [get()],
    "games:seat": [get()],
    "games:answer": [post(ask="{ballot}", target="0", step="{step}"), post(ask="{gift}", target="0", step="{step}")],
    "forum:thread": [get("page=last")],
    "forum:inbox": [get()],
    "forum:notifications": [get()],
    "forum:search": [get("q={secret}")],
    "moderation:dashboard": [get()],
    "privacy:download": [get()],
}

GAMES = {
    **each("game notebook votes tally_at trouble", get(), prefix="games:"),
    **each("confirm_role undo_signup watch", post(), prefix="games:"),
    "games:away": [get(), post(last_day="2000-01-01"), post(back="1")],
    "games:sign_up": [post(wish="reserve")],
    "games:order": [post(ask="shoot", target="0"), post(ask="ranking", target="0")],
    **each("edit rulesets calendar feed", get(), prefix="planning:"),
    "planning:announce": [get(), get("ruleset=mafia"), get("setup={setup_id}")],
    **each("role sandbox sandbox_of_game", get(), prefix="planning:"),
    "planning:roles": [get("q=cop")],
    "planning:deal_by_hand": [get(), post(card_Anna="town")],
    "planning:rules": [get(), post()],
    "planning:save_setup": [post(name="Mine now")],
    "planning:forget_setup": [post(setup="{setup_id}")],
    **each("proof script votes html_export", get(), prefix="archive:"),
    "archive:archive": [get("ruleset=one-night&page=1")],
    "archive:member_games": [get("page=1")],
    "archive:replay": [get(), get("as=1")],
    "practice:start": [get()],
    **each("move_on abandon", post(step="{step}"), prefix="practice:"),
}

DESK = {
    **each("stories invitation banner", get(), prefix="desk:"),
    "desk:review": [get(), post(do="add_death", seat="0", moment="1")],
    "desk:desk": [get("messages=all")],
    "desk:story": [get("phase=1&outcome=eaten")],
    **each("deal start story_wait publish unresolved_message private_answer", post(), prefix="desk:"),
    **each("pause resume deadline close enter_answer void_answer strike_miss", get(), prefix="desk:"),
    **each("replace strike_off invite uninvite admit remove deal_again retract end cancel", get(), prefix="desk:"),
}

FORUM = {
    **each("boards manage_boards manage_board new_topic post picture", get(), prefix="forum:"),
    **each("activity arrange leave notification preferences unsubscribe persona", get(), prefix="forum:"),
    **each("board bookmarks history inbox notifications", get(), get("page=2"), prefix="forum:"),
    "forum:members": [get("q=a&page=1")],
    "forum:rename": [post(title="Another title")],
    "forum:thread": [get("unread=1"), get("page=1&skip=1")],
    "forum:news": [
        get("after=1&end=1"),
        get("after=999"),
        get("after=999&first=1&last=999&changes=0"),
        get("after=999&anyway=1"),
    ],
    "forum:reply": [
        get("skip=1"),
        get("quote={post_id}"),
        post(text="I vote for Anna", step="{step}"),
        post(text="[color=blue]Cas[/color], @Anna", step="{step}"),
    ],
    "forum:draft": [post(text="")],
    "forum:quote": [post(quote="{post_id}")],
    "forum:mark_read": [post(seen="1")],
    "forum:mark_unread": [post()],
    "forum:reactions": [get(), post(emoji="👍")],
    "forum:follow": [post(following="1")],
    "forum:thread_by": [get("author={author_id}"), get("author={author_id}&section=1&page=1")],
    "forum:edit": [post(text="On second thoughts")],
    "forum:bookmark": [post(marked="1", from_list="1")],
    "forum:preview": [
        post(text="[color=red]Anna[/color]", reply_to="{thread_id}", step="{step}"),
        post(text='[quote="Anna" post={post_id}]Who said this?[/quote] [img]/pictures/{picture_id}/[/img]'),
    ],
    "forum:mentions": [get("q=&thread={thread_id}"), get("q=a")],
    "forum:upload": [get("thread={thread_id}")],
    "forum:new_conversation": [
        get("to={neighbour}"),
        post(to="{neighbour}", title="Psst", text="Are you a wolf?"),
        post(to="{other_neighbour}", title="Psst", text="Are you a wolf?"),
        post(to="Anna", title="Psst", text="Who are you?"),
    ],
    "forum:search": [
        get("q=wolf&page=1"),
        get("q=wolf&thread={thread_id}&section=1"),
        get("q={secret}&thread={thread_id}"),
        get("author={neighbour}"),
        get("author=Cas"),
        get("author=Narrator"),
        get("author=Leader"),
    ],
    "forum:profile_settings": [post(text="A new signature")],
    "forum:avatar": [post(remove="1")],
    "forum:block": [post(blocked="1")],
}

MODERATION = {
    **each("record appeal sanction report reported picture member", get(), prefix="moderation:"),
    **each("dashboard log sanctions hidden_threads hidden_thread", get("page=1"), prefix="moderation:"),
    **each("members people", get("q=a"), prefix="moderation:"),
    "moderation:hide_thread": [get(), post(reason="Spam")],
    "moderation:cancel_game": [get(), post(reason="Spam")],
    "moderation:remove_spammer": [post(reason="Spam")],
    "moderation:report_post": [get(), post(reason="A role claim")],
    "moderation:open_secrets": [post(understood="1")],
    "moderation:lift": [post(reason="Enough")],
    "moderation:decide": [post(verdict="granted", answer="Fine")],
    "moderation:change_right": [post(change="moderates")],
}

NEXT = get("next=/boards/")

ACCOUNTS = {
    "accounts:settings": [post(username="A new name", language="en", time_zone="UTC")],
    "accounts:language": [post(language="nl", next="/boards/")],
    **each("policy imprint looks site_settings administrators data delete", get(), prefix="privacy:"),
    **each("accounts:first_run operations:healthz", get()),
    **each("invited waiting rules", get(), prefix="joining:"),
    **each("discord:site discord:game", get()),
    **each("upcoming plan games_feed board_feed thread_feed", get(), prefix="sharing:"),
    **each("socialaccount_connections socialaccount_signup", get()),
    **each("discord_login discord_callback google_login google_callback", get()),
    **each("push:manifest push:icon push:worker", get()),
    **each("push:subscribe push:device", post()),
    **each("login logout inactive reauthenticate email email_verification_sent", NEXT, prefix="account_"),
    "account_signup": [get("next=/boards/&email=vera@example.org")],
    **each("confirm_email change_password set_password reset_password reset_password_done", NEXT, prefix="account_"),
    **each("reset_password_from_key reset_password_from_key_done", NEXT, prefix="account_"),
    **each("index authenticate reauthenticate activate_totp deactivate_totp", NEXT, prefix="mfa_"),
    **each("view_recovery_codes generate_recovery_codes download_recovery_codes", NEXT, prefix="mfa_"),
}

IN_FULL = GAMES | DESK | FORUM | MODERATION | ACCOUNTS

# No viewer ever gets a page from these. They are closed to him, or send him on; the rest must really be seen.
NO_PAGE = {
    *DESK,
    *each("games:game games:votes forum:post forum:notification forum:draft"),
    *each("planning:edit planning:save_setup planning:forget_setup"),
    *each("planning:sandbox_of_game planning:deal_by_hand"),
    *each("accounts:first_run operations:healthz account_set_password moderation:picture moderation:appeal"),
    *each("practice:move_on practice:abandon"),
    "joining:invited",
    "moderation:cancel_game",
    *each("socialaccount_signup discord_login discord_callback google_login google_callback"),
    "sharing:plan",
    "discord:game",
    *(name for name in ACCOUNTS if name.startswith("mfa_")),
}

# A table has twins of its own, whose test walks every route of this namespace and the sockets too.
ELSEWHERE = {"table": "tests/site/table/test_secrecy.py"}
