from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("forum", "0009_topics_of_a_board"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="post",
            index=models.Index(condition=models.Q(("hidden", True)), fields=["thread", "number"], name="hidden_posts"),
        ),
    ]
