"""Each database's own full-text index over PostWords. On SQLite, altering that table drops these triggers."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

ADD = "INSERT INTO forum_fts(rowid, words) VALUES (new.id, new.words);"
DROP = "INSERT INTO forum_fts(forum_fts, rowid, words) VALUES ('delete', old.id, old.words);"
CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE forum_fts USING fts5(words, content='forum_postwords', content_rowid='id', tokenize='ascii', columnsize=0)",
        f"CREATE TRIGGER forum_fts_insert AFTER INSERT ON forum_postwords BEGIN {ADD} END",
        f"CREATE TRIGGER forum_fts_delete AFTER DELETE ON forum_postwords BEGIN {DROP} END",
        f"CREATE TRIGGER forum_fts_update AFTER UPDATE ON forum_postwords BEGIN {DROP} {ADD} END",
    ],
    "postgresql": ["CREATE INDEX forum_fts ON forum_postwords USING gin (to_tsvector('simple', words))"],
}
REMOVE = {
    "sqlite": [
        *(f"DROP TRIGGER forum_fts_{event}" for event in ("insert", "delete", "update")),
        "DROP TABLE forum_fts",
    ],
    "postgresql": ["DROP INDEX forum_fts"],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in CREATE[editor.connection.vendor]:
        editor.execute(statement)


def remove(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in REMOVE[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("forum", "0001_initial")]
    operations = [migrations.RunPython(create, remove)]
