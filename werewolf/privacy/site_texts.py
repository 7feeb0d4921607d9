"""The site's name, privacy page and imprint."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from werewolf.privacy.context import remember_site
from werewolf.privacy.models import Site


def change_site(*, name: str, policy: str, imprint: str) -> None:
    # The form offers the default to build on. Sent back untouched, it must stay translated for each reader.
    own_policy = "" if _is_default(policy) else policy
    Site.objects.update_or_create(pk=1, defaults={"name": name, "policy": own_policy, "imprint": imprint})
    remember_site(Site.current())


def default_policy() -> str:
    """BBCode that says what this software does. Keep it true when the software changes."""
    sections = {
        _("What we keep"): _(
            "Your name, e-mail address, language, time zone and settings, your password in a form that cannot be "
            "read back, and when you registered and last logged in. What you write and upload, your drafts and "
            "notes, and how far you have read. What you do in games, and any reports, warnings and cards. We use "
            "it to run the forum and its games, and for nothing else."
        ),
        _("Who sees it"): _(
            "Anyone can read the public boards; boards for members need an account. Private messages are read by "
            "those who take part in them, and by a moderator when one is reported. A game's leaders see its roles, "
            "votes and rooms. When a game ends, its roles, votes, night choices, team rooms and aliases are opened "
            "to its readers. Other members never see your e-mail address. Whoever runs the server can read its "
            "database."
        ),
        _("Cookies and other companies"): _(
            "Cookies keep you logged in or seated at a table, protect forms, and remember your language and time "
            "zone. There are no advertisements, no trackers and no files from other sites. Your IP address is kept "
            "briefly to slow down guessed passwords and mass registration. Mail to you passes through this site's "
            "mail provider."
        ),
        _("Push"): _(
            "If you switch push on, we keep that browser's push address, and a cookie there says which device it is. "
            "The messages pass, encrypted, through the service of your browser's maker."
        ),
        "Discord, Google": _(
            "If you log in with Discord or Google, we keep your number and your name or address there. Where a game "
            "is announced on Discord, its players' names and its public results are sent there."
        ),
        _("Your data is yours"): _(
            "In your account you can correct your details, download your data and delete the account. Your posts,"
            " messages and moves then stay under a neutral name, because other people's conversations and games "
            "depend on them. Your name also stays where it was written out in a text, and backups keep your data "
            "until they are deleted. For anything else, ask the administrator: see the legal notice."
        ),
    }
    return "\n\n".join(f"[b]{heading}[/b]\n{text}" for heading, text in sections.items())


def _is_default(policy: str) -> bool:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if policy == default_policy():
                return True
    return False
