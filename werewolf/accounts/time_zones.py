"""The time zones a person can have, and the one his browser is in."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.utils.translation import get_language_from_request

COOKIE = "time_zone"  # Set by static/accounts/time-zone.js.
HOME_OF_LANGUAGE = {"nl": "Europe/Amsterdam", "de": "Europe/Berlin", "pl": "Europe/Warsaw"}
REGIONS = ("Europe", "Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Indian", "Pacific")


@cache
def known_zones() -> frozenset[str]:
    return frozenset(zone for zone in available_timezones() if zone.partition("/")[0] in REGIONS) | {"UTC"}


def browser_zone(request: HttpRequest) -> str:
    """The zone that the browser reported. On a first page, or without JavaScript, one that fits the language."""
    zone = request.COOKIES.get(COOKIE, "")
    return zone if zone in known_zones() else HOME_OF_LANGUAGE.get(get_language_from_request(request), "UTC")


def zone_choices() -> list[tuple[str, str | list[tuple[str, str]]]]:
    """Cities by region, so that typing "Ams" in the list finds Amsterdam."""
    cities: dict[str, list[tuple[str, str]]] = {region: [] for region in REGIONS}
    for zone in sorted(known_zones() - {"UTC"}):
        region, _, city = zone.partition("/")
        cities[region].append((zone, city.replace("_", " ")))
    return [("UTC", "UTC"), *cities.items()]
