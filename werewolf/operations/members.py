"""Finds the accounts behind session cookies, for the event loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import Error, close_old_connections
from django.utils import timezone


@dataclass
class _Batch:
    keys: set[str] = field(default_factory=set)
    accounts: dict[str, str] = field(default_factory=dict)


class Members:
    """Asks one query for all the keys that came in during the last one, so that no flood of them can build a queue."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "members")
        self.asking = asyncio.Lock()
        self.next = _Batch()

    async def account_of(self, session_key: str) -> str | None:
        if not session_key.isalnum() or len(session_key) > 40:
            return None
        batch = self.next
        batch.keys.add(session_key)
        async with self.asking:
            if batch is self.next:
                self.next = _Batch()
                batch.accounts = await asyncio.get_running_loop().run_in_executor(self.thread, _accounts, batch.keys)
        return batch.accounts.get(session_key)


def _accounts(keys: set[str]) -> dict[str, str]:
    try:
        close_old_connections()
        sessions = Session.objects.filter(expire_date__gt=timezone.now()).in_bulk(keys)
    except Error:  # In doubt, a sender is a member.
        return {key: key for key in keys}
    return {key: account for key, session in sessions.items() if (account := session.get_decoded().get(SESSION_KEY))}
