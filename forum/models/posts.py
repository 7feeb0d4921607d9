from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from forum.ids import RandomIdModel
from forum.models.people import Persona
from forum.models.threads import Thread


class Post(RandomIdModel):
    class Style(models.TextChoices):
        PLAIN = "plain"
        STORY = "story"
        NOTICE = "notice"  # Written by the site: a receipt, a result, an announcement.

    thread = models.ForeignKey(Thread, on_delete=models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    # Counts the thread's sections from 1; 0 is what came before the first.
    section = models.PositiveSmallIntegerField(default=0)
    author = models.ForeignKey(Persona, on_delete=models.PROTECT, related_name="posts", db_index=False)
    style = models.CharField(max_length=10, choices=Style, default=Style.PLAIN)
    source = models.TextField()
    html = models.TextField()  # Empty while the post is hidden.
    markup_version = models.PositiveSmallIntegerField(default=1)
    facts = models.TextField(blank=True)  # Lines of plain text, in which the site says what happened.
    is_vote = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True, blank=True)
    last_change = models.PositiveIntegerField(default=0, db_default=0)  # The thread's `changes` at the time.
    # Such as "👍 3 🐺 1". Every page needs them, so they are kept here and cost no query.
    reaction_counts = models.TextField(blank=True, default="", db_default="")

    receipt = ""  # Not stored: on a post just written, its `facts` in the writer's language.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "number"], name="one_post_per_number")]
        indexes = [
            models.Index(fields=["author", "thread", "number"], name="posts_of_an_author"),
            models.Index(fields=["author", "created_at"], name="newest_of_an_author"),
            models.Index(fields=["thread", "number"], condition=models.Q(hidden=True), name="hidden_posts"),
        ]

    def __str__(self) -> str:
        return f"{self.thread_id} #{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("forum:post", args=[self.pk])


class PostWords(models.Model):
    """A post's folded text, over which each database keeps its own full-text index. A hidden post has none."""

    post = models.OneToOneField(Post, on_delete=models.CASCADE, related_name="words")
    words = models.TextField()

    def __str__(self) -> str:
        return f"Words of {self.post_id}"


class Revision(models.Model):
    """Keeps what a post said before an edit."""

    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="revisions")
    source = models.TextField()
    html = models.TextField()
    written_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.post_id} at {self.written_at}"


class Bookmark(models.Model):
    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="bookmarks")
    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="bookmarks")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "post"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"{self.account_id} marks {self.post_id}"


class Reaction(models.Model):
    EMOJI = ("👍", "👎", "😂", "🤔", "👀", "❤️")

    post = models.ForeignKey(Post, on_delete=models.CASCADE, related_name="reactions", db_index=False)
    persona = models.ForeignKey(Persona, on_delete=models.CASCADE, related_name="reactions")
    emoji = models.CharField(max_length=8)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "persona"], name="one_reaction")]

    def __str__(self) -> str:
        return f"{self.persona_id} on {self.post_id}"


class Picture(RandomIdModel):
    """An upload, shown to the readers of its thread, to all if it is on a profile, and otherwise to its owner.

    The bytes are in the database, so that they commit, move and are backed up with everything else.
    """

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="pictures")
    thread = models.ForeignKey(Thread, null=True, blank=True, on_delete=models.CASCADE, related_name="pictures")
    on_profile = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False, db_default=False)  # With the post that shows it.
    webp = models.BinaryField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("forum:picture", args=[self.pk])
