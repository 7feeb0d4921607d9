from django.conf import settings
from django.db import models
from django.utils import timezone

from forum.ids import RandomIdModel


class Persona(RandomIdModel):
    """The name under a post or on a seat. Only for an account's own persona may a page show the account."""

    class Kind(models.TextChoices):
        OWN = "own"
        ALIAS = "alias"
        BOT = "bot"
        NARRATOR = "narrator"

    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, blank=True, on_delete=models.SET_NULL, related_name="personas"
    )
    name = models.CharField(max_length=60)
    kind = models.CharField(max_length=10, choices=Kind)

    def __str__(self) -> str:
        return self.name


class Board(RandomIdModel):
    name = models.CharField(max_length=80)
    description = models.CharField(max_length=300, blank=True)
    position = models.PositiveIntegerField(default=0)
    members_only = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class Thread(RandomIdModel):
    """Readable by its members and, if it has a board, by whoever may read that board."""

    class Kind(models.TextChoices):
        TOPIC = "topic"
        CONVERSATION = "conversation"
        ROOM = "room"  # Private, and a policy decides its members: nobody invites, leaves or blocks.

    board = models.ForeignKey(Board, null=True, blank=True, on_delete=models.PROTECT, related_name="threads")
    kind = models.CharField(max_length=12, choices=Kind)
    title = models.CharField(max_length=200)
    # Whose thread this is, in a policy's own terms, so that a policy can pass over the others without a query.
    keeper = models.CharField(max_length=40, blank=True, db_index=True)
    post_count = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    last_post_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title


class Membership(models.Model):
    thread = models.ForeignKey(Thread, on_delete=models.CASCADE, related_name="memberships")
    persona = models.ForeignKey(Persona, on_delete=models.CASCADE, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "persona"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.persona_id} in {self.thread_id}"


class Post(RandomIdModel):
    class Style(models.TextChoices):
        PLAIN = "plain"
        STORY = "story"
        NOTICE = "notice"  # Written by the site: a receipt, a result, an announcement.

    thread = models.ForeignKey(Thread, on_delete=models.CASCADE, related_name="posts")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Persona, on_delete=models.PROTECT, related_name="posts")
    style = models.CharField(max_length=10, choices=Style, default=Style.PLAIN)
    source = models.TextField()
    html = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "number"], name="one_post_per_number")]

    def __str__(self) -> str:
        return f"{self.thread_id} #{self.number}"
