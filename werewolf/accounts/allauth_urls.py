"""The pages of allauth that we use. They keep allauth's names, without a namespace, because allauth reverses them."""

from collections.abc import Callable

from allauth.account import views
from allauth.mfa.recovery_codes import views as recovery_codes
from allauth.mfa.totp import views as totp
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import include, path, re_path
from django.utils.module_loading import import_string

from werewolf.accounts.views import SignupView, change_email, password_required


def _two_factor(view: str) -> Callable[[HttpRequest], HttpResponse]:
    """A two-factor view, imported on first use: its module brings in 11 MB of passkey code that is never run."""
    return lambda request: import_string(f"allauth.mfa.base.views.{view}")(request)


urlpatterns = [
    path("signup/", SignupView.as_view(), name="account_signup"),
    path("login/", views.login, name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path("reauthenticate/", views.reauthenticate, name="account_reauthenticate"),
    path("email/", change_email, name="account_email"),
    path("confirm-email/", views.email_verification_sent, name="account_email_verification_sent"),
    path("confirm-email/<str:key>/", views.confirm_email, name="account_confirm_email"),
    path("password/change/", views.password_change, name="account_change_password"),
    path("password/set/", views.password_set, name="account_set_password"),
    path("password/reset/", views.password_reset, name="account_reset_password"),
    path("password/reset/done/", views.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", views.password_reset_from_key_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("", include("werewolf.accounts.providers.urls")),
    path("2fa/", _two_factor("index"), name="mfa_index"),
    path("2fa/authenticate/", _two_factor("authenticate"), name="mfa_authenticate"),
    path("2fa/reauthenticate/", _two_factor("reauthenticate"), name="mfa_reauthenticate"),
    path("2fa/totp/activate/", login_required(password_required(totp.activate_totp)), name="mfa_activate_totp"),
    path("2fa/totp/deactivate/", totp.deactivate_totp, name="mfa_deactivate_totp"),
    path("2fa/recovery-codes/", recovery_codes.view_recovery_codes, name="mfa_view_recovery_codes"),
    path("2fa/recovery-codes/generate/", recovery_codes.generate_recovery_codes, name="mfa_generate_recovery_codes"),
    path("2fa/recovery-codes/download/", recovery_codes.download_recovery_codes, name="mfa_download_recovery_codes"),
]
