from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("forum", "0008_title_fixed"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="thread",
            index=models.Index(condition=models.Q(("kind", "topic")), fields=["board"], name="topics_of_a_board"),
        ),
    ]
