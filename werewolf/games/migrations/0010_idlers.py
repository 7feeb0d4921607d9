from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_counted_roles"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="daytime",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="excused_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="overdue_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="prodded_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="prods",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
    ]
