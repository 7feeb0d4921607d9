"""Django's sessions and allauth's log-in, with the two queries that begin every request built only once."""

from datetime import datetime

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from forum.sql import prepared
from werewolf.accounts.models import User


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        if key.isalnum() and (found := _live_session(key, timezone.now())):
            return found[0]
        self._session_key = None
        return None


class LogInBackend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _account(user_id)), None)


@prepared
def _live_session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)


@prepared
def _account(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
