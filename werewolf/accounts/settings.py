"""Settings of log-in and allauth. `werewolf.settings` imports them all."""

PASSWORD_HASHERS = ["werewolf.operations.hashing.LowPriorityHasher"]
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["werewolf.accounts.sessions.LogInBackend"]
SESSION_ENGINE = "werewolf.accounts.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
# Longer than a game, so that nobody meets the log-in page a minute before a deadline.
SESSION_COOKIE_AGE = 90 * 24 * 3600

ACCOUNT_ADAPTER = "werewolf.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "werewolf.accounts.forms.SignupForm",
    "login": "werewolf.accounts.forms.LoginForm",
    "change_password": "werewolf.accounts.forms.ChangePasswordForm",
    "set_password": "werewolf.accounts.forms.SetPasswordForm",
    "reset_password": "werewolf.accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "werewolf.accounts.forms.ResetPasswordKeyForm",
    "reauthenticate": "werewolf.accounts.forms.PasswordCheckForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]  # We have no pages for a mailed code.
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole community may register and log in from one address on one evening; guessing is limited per account.
ACCOUNT_RATE_LIMITS = {
    "signup": "200/10m/ip",
    "login": "300/m/ip",
    "login_failed": "100/5m/ip,10/5m/key",
    "reset_password": "60/10m/ip,3/10m/key",
    "reset_password_from_key": "60/m/ip",
}

SOCIALACCOUNT_ADAPTER = "werewolf.accounts.providers.adapter.ProviderAdapter"
SOCIALACCOUNT_FORMS = {"signup": "werewolf.accounts.providers.forms.SignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False  # A newcomer chooses a name.
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False  # An address never leads into an account: most here are unconfirmed.

MFA_ADAPTER = "werewolf.accounts.two_factor.TwoFactorAdapter"
MFA_FORMS = {
    "authenticate": "werewolf.accounts.two_factor.AuthenticateForm",
    "reauthenticate": "werewolf.accounts.two_factor.ReauthenticateForm",
    "activate_totp": "werewolf.accounts.two_factor.ActivateTOTPForm",
}
MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_TOLERANCE = 1
