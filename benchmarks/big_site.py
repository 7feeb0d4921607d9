"""Grows a site by copying one finished game inside PostgreSQL, each time with other members and other talk."""

from django.db import connection, transaction
from django.db.models import Field, Model, Q, QuerySet

from benchmarks import sample_posts, seeding
from forum.models import Membership, Persona, Post, PostWords, Reading, Thread
from werewolf.accounts.models import User
from werewolf.archive.models import Summary
from werewolf.archive.summaries import keep_summaries
from werewolf.games.models import Game, LogEntry, Player, Room, Signup

POSTS_A_GAME = 250
MEMBERS_A_GAME = 2.5
FIRST_MEMBER = 1_000_000
FIRST_WORDS = 1_000_000  # The id from which the copies count down, and later posts up.
GROUP = seeding.SEATS + 1  # The players and their leader.
COPIED = (Thread, Post, Game, LogEntry, Player)  # A reference to one of these is to its copy.


def original_game() -> seeding.Mafia:
    """Plays the game that is copied. It has to be the site's first."""
    game = seeding.new_game()
    game.play_to_the_end()
    context = game.context
    talk = context.game_thread.post_count + POSTS_A_GAME - Post.objects.count()
    keep_summaries()
    seeding.fill(game.thread_id, [player.persona for player in context.seated], talk)
    with connection.cursor() as cursor:
        cursor.execute("SELECT setval(pg_get_serial_sequence('forum_postwords', 'id'), %s)", [FIRST_WORDS])
        cursor.execute("CREATE TABLE original_thread AS SELECT id FROM forum_thread")
        cursor.execute(
            """CREATE TABLE original_person AS SELECT id, account_id, row_number() OVER () AS place
               FROM forum_persona WHERE account_id IS NOT NULL"""
        )
        cursor.execute("CREATE TABLE talk (number int PRIMARY KEY, source text, html text, words text)")
        with cursor.copy("COPY talk FROM STDIN") as rows:
            for number, forms in enumerate(seeding.stored_texts()):
                rows.write_row([number, *forms])
    return game


@transaction.atomic
def grow(original: seeding.Mafia, start: int, games: int) -> None:
    """Adds copies `start` up to `games`, and their share of members. Everyone plays about nine games at any size."""
    first, members = int(start * MEMBERS_A_GAME), int((games - start) * MEMBERS_A_GAME)
    game = original.context.game
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # Skips the checks of foreign keys.
        cursor.execute("SET LOCAL maintenance_work_mem = '256MB'; SET LOCAL work_mem = '64MB'")
        cursor.execute("SELECT id FROM original_thread")
        threads = [row[0] for row in cursor.fetchall()]
        _add_members(original.users[0], first, first + members)
        cursor.execute(
            f"""SELECT indexname, indexdef FROM pg_indexes WHERE indexdef NOT LIKE '%UNIQUE%'
                AND tablename IN ('forum_post', 'forum_postwords', '{LogEntry._meta.db_table}')"""
        )
        indexes = cursor.fetchall()
        for name, _definition in indexes:
            cursor.execute(f"DROP INDEX {name}")
        member = f"{FIRST_MEMBER + first} + (n * {GROUP} + person.place) %% {members}"
        copier = _Copier(start, games, member)
        copier.copy(Persona.objects.filter(pk=game.narrator_id))
        copier.copy(Thread.objects.filter(pk__in=threads))
        copier.copy(Game.objects.filter(pk=game.pk), log_head=_new_id("o.log_head"), title="o.title || ' ' || n")
        for model in (Game.leaders.through, Player, Room, Signup, LogEntry):
            copier.copy(model.objects.filter(game=game))
        players = f"(SELECT jsonb_object_agg({_new_id('key')}, value) FROM jsonb_each(o.players))"
        summary = {"game_id": _new_id("o.game_id"), "log_head": _new_id("o.log_head"), "players": players}
        copier.copy(Summary.objects.filter(game=game), **summary)
        for model in (Membership, Reading):
            copier.copy(model.objects.filter(thread__in=threads))
        posts, is_talk = Post.objects.filter(thread__in=threads), Q(style=Post.Style.PLAIN)
        talk = f"(SELECT {{}} FROM talk WHERE number = abs(hashtext(o.{{}} || n)) %% {sample_posts.TEXTS})"
        copier.copy(posts.exclude(is_talk))
        copier.copy(posts.filter(is_talk), source=talk.format("source", "id"), html=talk.format("html", "id"))
        # Searches go by this id. It follows the copies' dates, so that both sizes of site have the same newest posts.
        older = f"{FIRST_WORDS} - (n + 1) * {POSTS_A_GAME} + o.id"
        for rows, given in ((~is_talk, {}), (is_talk, {"words": talk.format("words", "post_id")})):
            copier.copy(PostWords.objects.filter(post__in=posts.filter(rows)), id=older, **given)
        for _name, definition in indexes:
            cursor.execute(definition)


def _add_members(like: User, start: int, end: int) -> None:
    name = f"'member ' || (n - {FIRST_MEMBER})"
    copier = _Copier(FIRST_MEMBER + start, FIRST_MEMBER + end, "n")
    names = dict.fromkeys(("username", "name_spelling", "name_shape"), name)
    copier.copy(User.objects.filter(pk=like.pk), id="n", email="n || '@example.org'", **names)
    copier.copy(like.personas.all(), id=_persona_of("n"), name=name, name_key=name)


def _new_id(old: str) -> str:
    return _id_from(f"{old} || n")


def _persona_of(account: str) -> str:
    return _id_from(f"({account})::text")


def _id_from(text: str) -> str:
    return f"translate(left(md5({text}), 14), '01', 'xy')"


class _Copier:
    """Copies rows once for each `n` in a range. In its SQL, `o` is the original row and `member` an account's id."""

    def __init__(self, start: int, end: int, member: str) -> None:
        self.start, self.end, self.member = start, end, member

    def copy(self, rows: QuerySet[Model], **given: str) -> None:
        meta = rows.model._meta
        values = {each.column: given.get(each.column) or self._value(each) for each in meta.concrete_fields}
        columns = {f'"{column}"': value for column, value in values.items() if value}
        with connection.cursor() as cursor:
            cursor.execute(
                f"""INSERT INTO {meta.db_table} ({", ".join(columns)}) SELECT {", ".join(columns.values())}
                    FROM generate_series(%s::int, %s::int) n, {meta.db_table} o
                    WHERE o.{meta.pk.column} = ANY(%s) ORDER BY n""",
                [self.start, self.end - 1, list(rows.values_list("pk", flat=True))],
            )

    def _value(self, field: Field) -> str:
        old = f'o."{field.column}"'
        if field.primary_key:
            return _new_id(old) if field.get_internal_type() == "CharField" else ""
        if field.related_model in COPIED:
            return _new_id(old)
        if field.related_model is User:
            return f"(SELECT {self.member} FROM original_person person WHERE person.account_id = {old})"
        if field.related_model is Persona:
            member = f"SELECT {_persona_of(self.member)} FROM original_person person WHERE person.id = {old}"
            return f"COALESCE(({member}), {_new_id(old)})"
        if field.get_internal_type() == "DateTimeField":
            return f"{old} - (n %% {FIRST_MEMBER} + 1) * interval '1 day'"
        return old
