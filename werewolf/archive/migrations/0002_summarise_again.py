from django.db import migrations


class Migration(migrations.Migration):
    """The summaries named people who left before their game began. They are made again in the background."""

    dependencies = [("archive", "0001_initial")]
    operations = [migrations.RunSQL("DELETE FROM archive_summary", migrations.RunSQL.noop)]
