from django.apps.registry import Apps
from django.db import migrations, models

# Each ruleset's house rules when games began to store their own. Later changes to a rulebook must not reach these.
NONE = {
    "farewell_length": None,
    "outsiders_may_bookmark": False,
    "misses_for_warning": None,
    "misses_for_red_card": None,
    "votes_in_colour": False,
    "vote_grace_seconds": 0,
    "post_grace_seconds": 0,
    "night_ban": False,
    "locks_names": False,
}
HOUSE_RULES = {
    "weerwolven": {
        "farewell_length": 500,
        "outsiders_may_bookmark": True,
        "misses_for_warning": 2,
        "misses_for_red_card": 3,
    },
    "mafia": {
        "votes_in_colour": True,
        "vote_grace_seconds": 60,
        "post_grace_seconds": 120,
        "night_ban": True,
        "locks_names": True,
    },
    "one-night": {},
}


def fill_house_rules(apps: Apps, schema_editor: object) -> None:
    for ruleset, own in HOUSE_RULES.items():
        apps.get_model("games", "Game").objects.filter(ruleset=ruleset).update(house_rules={**NONE, **own})


class Migration(migrations.Migration):
    dependencies = [("games", "0002_unresolved_message")]

    operations = [
        migrations.AddField("game", "house_rules", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(fill_house_rules, migrations.RunPython.noop),
    ]
