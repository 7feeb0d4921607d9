"""Notes what the site does besides answering: the lines that it logs, and the query parameters that it reads."""

import logging
from contextlib import contextmanager
from functools import cached_property
from unittest import mock

from django.core.handlers.wsgi import WSGIRequest
from django.http import QueryDict
from django.urls import resolve

from werewolf.operations.logs import DiscreetFormatter


class ServerLog(logging.Handler):
    """The log as an administrator reads it, with the site's own levels and format."""

    def __init__(self):
        super().__init__()
        self.lines = []
        self.setFormatter(DiscreetFormatter())

    def emit(self, record):
        self.lines.append(self.format(record))

    def take(self):
        lines, self.lines = self.lines, []
        return "\n".join(lines)

    def __enter__(self):
        logging.getLogger().addHandler(self)
        return self

    def __exit__(self, *error):
        logging.getLogger().removeHandler(self)


class NotedQuery(QueryDict):
    def note(self, name):
        """Only the request's own query has a listener. A copy of it has none."""

    def __getitem__(self, name):
        self.note(name)
        return super().__getitem__(name)

    def __contains__(self, name):
        self.note(name)
        return super().__contains__(name)

    def getlist(self, name, default=None):
        self.note(name)
        return super().getlist(name, default)


@contextmanager
def parameters_noted(read, sent):
    """Adds to both sets a route and a name for each query parameter."""

    def query_of(request):
        query, route = NotedQuery(request.META.get("QUERY_STRING", "")), resolve(request.path_info).view_name
        sent.update((route, name) for name in query)
        query.note = lambda name: read.add((route, name))
        return query

    noted = cached_property(query_of)
    noted.__set_name__(WSGIRequest, "GET")
    with mock.patch.object(WSGIRequest, "GET", noted):
        yield
