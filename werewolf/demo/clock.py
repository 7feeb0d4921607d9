"""Sets Django's clock back while the demo is played, before the server takes its first request."""

from datetime import datetime
from typing import Any, Self

from django.db.models import Model
from django.db.models.signals import post_init
from django.utils import timezone


class PastClock:
    """Stands in for `timezone.now` inside a `with` block. It moves only when `now` is assigned to."""

    def __init__(self, now: datetime) -> None:
        self.now = now
        self._real_now = timezone.now
        self._started = timezone.now()

    def __enter__(self) -> Self:
        timezone.now = lambda: self.now
        post_init.connect(self._backdate)
        return self

    def __exit__(self, *exception: object) -> None:
        post_init.disconnect(self._backdate)
        timezone.now = self._real_now

    def _backdate(self, instance: Model, **_signal: Any) -> None:
        """Corrects the fields with `default=timezone.now`, which hold on to the real function."""
        values = vars(instance)
        for field in instance._meta.concrete_fields:
            if field.default is self._real_now and (value := values.get(field.attname)) and value >= self._started:
                values[field.attname] = self.now
