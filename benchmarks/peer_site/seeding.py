"""Runs in the peer's environment: makes a topic of each length given, and prints their addresses and the sessions."""

import json
import sys
from datetime import timedelta

import django
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from benchmarks import sample_posts

COPY = """
COPY forum_conversation_post (topic_id, poster_id, subject, content, _content_rendered, created, updated, approved,
                              enable_signature, updates_count) FROM STDIN
"""


def main(lengths: list[int]) -> None:
    django.setup()
    from machina.models.fields import render_func

    call_command("migrate", verbosity=0)
    users = [apps.get_model("auth.User").objects.create_user(name) for name in sample_posts.NAMES]
    sessions = []
    for user in users:
        apps.get_model("forum_member.ForumProfile").objects.create(user=user)
        client = Client()
        client.force_login(user)
        sessions.append(client.cookies["sessionid"].value)
    forum = apps.get_model("forum.Forum").objects.create(name="Mafia", type=0)
    texts = [(text, render_func(text)) for text in sample_posts.texts(sample_posts.MARKDOWN)]
    paths = []
    for length in lengths:
        topic = forum.topics.create(poster=users[0], subject="Palermo", type=0, status=0)
        start = timezone.now() - timedelta(seconds=length)
        with connection.cursor() as cursor, cursor.copy(COPY) as rows:
            for number in range(1, length + 1):
                forms = (
                    form.replace(sample_posts.MARK, sample_posts.mark(number)) for form in texts[number % len(texts)]
                )
                at = start + timedelta(seconds=number)
                rows.write_row([topic.pk, users[number % len(users)].pk, "Palermo", *forms, at, at, True, True, 0])
        topic.update_trackers()
        paths.append(f"/forum/{forum.slug}-{forum.pk}/topic/{topic.slug}-{topic.pk}/")
    connection.cursor().execute("VACUUM ANALYZE")
    print(json.dumps({"sessions": sessions, "paths": paths}))


if __name__ == "__main__":
    main([int(length) for length in sys.argv[1:]])
