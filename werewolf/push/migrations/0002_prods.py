from django.apps.registry import Apps
from django.db import migrations


def follow_reminders(apps: Apps, schema_editor: object) -> None:
    """A device that takes no reminders takes no prods either."""
    for device in apps.get_model("push", "Device").objects.all():
        if "reminder" in device.not_pushed:
            device.not_pushed.append("prod")
            device.save(update_fields=["not_pushed"])


class Migration(migrations.Migration):
    dependencies = [("push", "0001_initial")]
    operations = [migrations.RunPython(follow_reminders, migrations.RunPython.noop)]
