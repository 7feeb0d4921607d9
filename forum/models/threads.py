from typing import TypedDict

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from forum.ids import RandomIdModel
from forum.models.people import Persona


class Board(RandomIdModel):
    name = models.CharField(max_length=80)
    description = models.CharField(max_length=300, blank=True)
    position = models.PositiveIntegerField(default=0)
    members_only = models.BooleanField(default=False)
    staff_only = models.BooleanField(default=False, db_default=False)

    class Meta:
        ordering = ["position", "name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("forum:board", args=[self.pk])


class Section(TypedDict):
    """A day or a night of a thread. It runs from post number `first` to the next section."""

    title: str
    night: bool
    first: int


class Thread(RandomIdModel):
    """A topic, conversation or room. Its members can read it, and so can the readers of its board, if it has one."""

    class Kind(models.TextChoices):
        TOPIC = "topic"
        CONVERSATION = "conversation"
        ROOM = "room"  # Private, and a policy decides its members: nobody invites, leaves or blocks.

    board = models.ForeignKey(Board, null=True, blank=True, on_delete=models.PROTECT, related_name="threads")
    kind = models.CharField(max_length=12, choices=Kind)
    title = models.CharField(max_length=200)
    title_fixed = models.BooleanField(default=False, db_default=False)  # By a moderator: only staff can change it.
    # Whose thread this is, in a policy's own terms, so that a policy can pass over the others without a query.
    owner = models.CharField(max_length=40, blank=True, db_index=True)
    pinned = models.BooleanField(default=False)
    locked = models.BooleanField(default=False)
    # Every page of the thread needs all of them, so they are kept here and cost no query.
    sections: "models.JSONField[list[Section], list[Section]]" = models.JSONField(default=list, blank=True)
    post_count = models.PositiveIntegerField(default=0)
    # Counts the changes to its posts, so that an open page can ask for those that it has missed.
    changes = models.PositiveIntegerField(default=0, db_default=0)
    created_at = models.DateTimeField(default=timezone.now)
    last_post_at = models.DateTimeField(default=timezone.now)
    last_author = models.ForeignKey(
        Persona, null=True, blank=True, on_delete=models.SET_NULL, related_name="+", db_index=False
    )

    class Meta:
        indexes = [models.Index(fields=["board"], condition=models.Q(kind="topic"), name="topics_of_a_board")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("forum:thread", args=[self.pk])

    def span_of(self, section: int) -> tuple[int, int] | None:
        """Returns the first and the last post number of a section, counted from 1."""
        starts = [*(each["first"] for each in self.sections), self.post_count + 1]
        return (starts[section - 1], starts[section] - 1) if 0 < section < len(starts) else None

    @property
    def is_opened_room(self) -> bool:
        return self.kind == self.Kind.ROOM and self.board_id is not None


class Membership(models.Model):
    thread = models.ForeignKey(Thread, on_delete=models.CASCADE, related_name="memberships")
    persona = models.ForeignKey(Persona, on_delete=models.CASCADE, related_name="memberships")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thread", "persona"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.persona_id} in {self.thread_id}"


class Reading(models.Model):
    """Records an account's position and draft in a thread. It gives no right to read, and nobody else sees it."""

    account = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="readings")
    thread = models.ForeignKey(Thread, on_delete=models.CASCADE, related_name="readings")
    read_up_to = models.PositiveIntegerField(default=0)
    following = models.BooleanField(default=False)
    draft = models.TextField(blank=True)
    # A digest of the last form that he sent and the post that it became, so that a double click posts once.
    last_form = models.CharField(max_length=64, blank=True)
    last_number = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["account", "thread"], name="one_reading")]

    def __str__(self) -> str:
        return f"{self.account_id} in {self.thread_id}"
