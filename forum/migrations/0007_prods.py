from django.apps.registry import Apps
from django.db import migrations, models


def follow_reminders(apps: Apps, schema_editor: object) -> None:
    """Whoever has turned reminders off, or all mail, gets no prods that way either."""
    for preferences in apps.get_model("forum", "Preferences").objects.all():
        for kinds in (preferences.not_on_site, preferences.not_by_mail):
            if "reminder" in kinds:
                kinds.append("prod")
                preferences.save()


class Migration(migrations.Migration):
    dependencies = [
        ("forum", "0006_name_keys"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notification",
            name="kind",
            field=models.CharField(
                choices=[
                    ("role", "Your role"),
                    ("result", "News from a game"),
                    ("reminder", "A deadline is near"),
                    ("prod", "You have not posted for a while"),
                    ("message", "A private message"),
                    ("mention", "You were mentioned"),
                    ("quote", "You were quoted"),
                    ("followed", "News in a thread that you follow"),
                    ("moderation", "From the moderators"),
                ],
                max_length=12,
            ),
        ),
        migrations.RunPython(follow_reminders, migrations.RunPython.noop),
    ]
