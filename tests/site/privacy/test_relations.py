"""Whoever ties a model to an account decides here what the download shows of it and what deletion does to it."""

from django.db import models

from werewolf.accounts.models import User

GOES, STAYS = models.CASCADE, models.SET_NULL

IN_THE_DOWNLOAD = {
    "account.EmailAddress.user": ("account", GOES),
    "mfa.Authenticator.user": ("account", GOES),
    "forum.Block.account": ("account", GOES),
    "forum.Bookmark.account": ("bookmarks", GOES),
    "forum.Notification.account": ("notifications", GOES),
    "forum.Persona.account": ("posts", STAYS),
    "forum.Picture.owner": ("pictures", STAYS),
    "forum.Preferences.account": ("account", GOES),
    "forum.Reading.account": ("threads_read", GOES),
    "games.Game_leaders.user": ("games_led", GOES),
    "games.Note.account": ("game_notes", GOES),
    "games.Signup.account": ("signups", GOES),
    "games.Watcher.account": ("games_watched", GOES),
    "moderation.Report.reporter": ("reports_made", STAYS),
    "moderation.Sanction.subject": ("sanctions", STAYS),
    "sharing.PlannedGame.leader": ("games_planned", GOES),
    "socialaccount.SocialAccount.user": ("account", GOES),
    "push.Device.account": ("account", GOES),
    "planning.SavedSetup.owner": ("saved_setups", GOES),
}
LEFT_OUT = {
    "accounts.Application.account": ("gone before the first log-in", GOES),
    "accounts.User_groups.user": ("Django's, and unused", GOES),
    "accounts.User_user_permissions.user": ("Django's, and unused", GOES),
    "desk.Invitation.account": ("repeats a notification", GOES),
    "forum.Allowance.account": ("a rate counter", GOES),
    "forum.Block.blocked": ("the blocker's secret", GOES),
    "games.Series.first_victim": ("a copy of a game's public result", STAYS),
    "moderation.LogEntry.member": ("the moderators' record, which can be sealed", STAYS),
    "moderation.LogEntry.moderator": ("the moderators' record, which can be sealed", STAYS),
    "moderation.Opening.moderator": ("repeats games_watched", GOES),
    "moderation.Sanction.given_by": ("about somebody else", STAYS),
    "planning.CalendarFeed.account": ("a key, like the password", GOES),
}


def test_every_relation_to_an_account_is_classified():
    relations = [field for field in User._meta.get_fields(include_hidden=True) if field.one_to_many or field.one_to_one]
    found = {f"{each.related_model._meta.label}.{each.field.name}": each.on_delete for each in relations}
    assert found == {name: fate for name, (_, fate) in (IN_THE_DOWNLOAD | LEFT_OUT).items()}


def test_the_download_has_the_parts_named_here(anna, download):
    assert {part for part, _ in IN_THE_DOWNLOAD.values()} <= download(anna).json().keys()
