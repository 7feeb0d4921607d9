from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("forum", "0002_search_index")]

    operations = [migrations.RenameField("thread", "keeper", "owner")]
