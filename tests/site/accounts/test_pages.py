import pytest
from django.urls import URLPattern, reverse

from tests.factories import UserFactory
from werewolf.accounts import allauth_urls

ROUTES = [route for route in allauth_urls.urlpatterns if isinstance(route, URLPattern)]
PAGES = [route.name for route in ROUTES if not route.pattern.regex.groups]


@pytest.mark.parametrize("who", ["visitor", "member", "member without a password"])
def test_each_of_allauths_pages_is_ours_or_leads_to_one_that_is(client_of, who):
    user = None if who == "visitor" else UserFactory(**({} if who == "member" else {"password": None}))
    for name in PAGES:
        page = client_of(user).get(reverse(name), follow=True)
        assert page.status_code < 500, name
        assert not [template.origin.name for template in page.templates if "/allauth/" in template.origin.name], name
