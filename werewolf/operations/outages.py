"""Reads from the web processes' reports whether answers are still waiting, and when the site was out."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from werewolf.operations.models import Uptime

# A process that has not reported for this long is taken for dead, and its waiting answers for lost.
SILENT_AFTER = timedelta(seconds=15)
# Processes whose last reports are this close went down together, so neither stood in for the other.
TOGETHER = timedelta(seconds=3)


class Outage(NamedTuple):
    start: datetime
    end: datetime


@dataclass(frozen=True)
class Availability:
    running: list[Uptime]
    outages: list[Outage]

    def has_settled(self, moment: datetime) -> bool:
        """Says whether every running process has dealt with the answers that reached it before this moment."""
        return all(uptime.settled_until >= moment for uptime in self.running)


def availability() -> Availability:
    """Returns the site's state. Each uptime that has ended starts an outage, which lasts until another one runs."""
    now, uptimes = timezone.now(), list(Uptime.objects.all())
    running, outages = [], []
    for uptime in uptimes:
        if uptime.is_over or now - uptime.seen_at > SILENT_AFTER:
            back = min((other.since for other in uptimes if other.seen_at > uptime.seen_at + TOGETHER), default=now)
            outages.append(Outage(uptime.settled_until, max(back, uptime.seen_at)))
        else:
            running.append(uptime)
    return Availability(running, outages)
