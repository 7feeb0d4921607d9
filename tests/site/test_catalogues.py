"""Django merges the catalogues of all apps, so a string that two of them translate differently is wrong in one."""

from collections import defaultdict
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.apps import apps


@pytest.mark.parametrize("language", ["nl", "de", "pl"])
def test_no_two_apps_translate_a_string_differently(language):
    ours = [app for app in apps.get_app_configs() if app.name.split(".")[0] in ("werewolf", "forum", "moderation")]
    paths = [path for app in ours for path in Path(app.path).glob(f"locale/{language}/LC_MESSAGES/django.po")]
    assert paths
    translations = defaultdict(set)
    for path in paths:
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id:
                    translations[message.context, message.id].add(message.string)
    assert {key: texts for key, texts in translations.items() if len(texts) > 1} == {}
