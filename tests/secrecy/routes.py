"""The site's URL configuration, as a list."""

from django.urls import URLResolver, get_resolver


def named_routes(patterns=None, namespace="", parameters=()):
    """Each route's full name, with the names of its parameters. One without a name comes out as "None"."""
    routes = {}
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        own = (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            prefix = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            routes |= named_routes(entry.url_patterns, prefix, own)
        else:
            routes[f"{namespace}{entry.name}"] = own
    return routes
