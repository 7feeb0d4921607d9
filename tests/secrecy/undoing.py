from contextlib import contextmanager

from django.core import mail
from django.db import transaction


@contextmanager
def undone():
    """Leaves the database and the mail as it found them."""
    sent = len(mail.outbox)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    del mail.outbox[sent:]
