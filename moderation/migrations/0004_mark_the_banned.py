from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model(settings.AUTH_USER_MODEL).objects.filter(sanctions__kind="ban").update(was_banned=True)


class Migration(migrations.Migration):
    dependencies = [("moderation", "0003_keeping_clean"), ("accounts", "0002_keeping_clean")]
    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
