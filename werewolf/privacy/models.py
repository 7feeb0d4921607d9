from django.db import models

DEFAULT_NAME = "Werewolf"


class Site(models.Model):
    """What the administrator says about his site. There is at most one row."""

    name = models.CharField(max_length=40, default=DEFAULT_NAME)
    policy = models.TextField(blank=True)  # BBCode. While it is empty, readers get the default in their language.
    imprint = models.TextField(blank=True)  # BBCode.
    welcome = models.TextField(blank=True, default="", db_default="")  # BBCode, on the front page.
    logo = models.ForeignKey("forum.Picture", null=True, blank=True, on_delete=models.SET_NULL, related_name="+")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Site":
        return cls.objects.first() or cls()
