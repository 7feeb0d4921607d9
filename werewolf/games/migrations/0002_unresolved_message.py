import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RenameModel("Letter", "UnresolvedMessage"),
        migrations.AlterField(
            "unresolvedmessage",
            "player",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="unresolved_messages", to="games.player"
            ),
        ),
    ]
