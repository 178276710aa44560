"""The settings of signing in, which `brainhub.settings` takes in."""

import os

AUTH_USER_MODEL = "tenants.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "profiles:list"
ACCOUNT_ADAPTER = "brainhub.tenants.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Brainhub] "
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
# The client's address is the one that uvicorn reports, which believes X-Forwarded-For from known proxies only.
ACCOUNT_RATE_LIMITS = {"login": "30/m/ip", "login_failed": "10/m/ip,5/5m/key"}

MFA_ADAPTER = "brainhub.tenants.sign_in.two_factor.TwoFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Brainhub"
MFA_TOTP_TOLERANCE = 1  # One step of 30 seconds either way, for slow fingers and clocks.

SOCIALACCOUNT_ADAPTER = "brainhub.tenants.sign_in.oidc.SocialAdapter"
BRAINHUB_OIDC_URL = os.environ.get("BRAINHUB_OIDC_URL", "").strip().rstrip("/")
BRAINHUB_OIDC_CLIENT_ID = os.environ.get("BRAINHUB_OIDC_CLIENT_ID", "").strip()
BRAINHUB_OIDC_CLIENT_SECRET = os.environ.get("BRAINHUB_OIDC_CLIENT_SECRET", "").strip()
BRAINHUB_OIDC_NAME = os.environ.get("BRAINHUB_OIDC_NAME", "").strip() or "OpenID Connect"
