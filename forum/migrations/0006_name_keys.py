from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from forum.markup.mentions import name_key
from forum.models.people import NameKeyField


def fill_in_keys(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    personas = apps.get_model("forum", "Persona").objects.using(editor.connection.alias)
    people = list(personas.only("name"))
    for person in people:
        person.name_key = name_key(person.name)
    personas.bulk_update(people, ["name_key"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("forum", "0005_reactions")]

    operations = [
        migrations.AddField(model_name="persona", name="name_key", field=NameKeyField(db_default="", editable=False)),
        migrations.AddIndex(
            model_name="persona", index=models.Index(fields=["name_key", "name"], name="people_by_name")
        ),
        migrations.RunPython(fill_in_keys, migrations.RunPython.noop),
    ]
