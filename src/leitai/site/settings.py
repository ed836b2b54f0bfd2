"""Django's settings. Importing them reads the environment and writes nothing."""

import django_stubs_ext

from leitai.site import environment
from leitai.site.folder import data_folder, secret_key

django_stubs_ext.monkeypatch()  # lets annotations such as ModelForm[User] be evaluated

DATA_FOLDER = data_folder()
SCRATCH_FOLDER = DATA_FOLDER / "scratch"
CACHE_FOLDER = DATA_FOLDER / "cache"
PUBLIC_URL = environment.public_url()

# Naming an app here also brings in its urls.py, its api.py, its locale/ and its table of routes.
SITE_APPS = [
    "leitai.site.pages",
    "leitai.site.accounts",
    "leitai.site.jobs",
    "leitai.site.operations",
    "leitai.site.problems",
    "leitai.site.submissions",
    "leitai.site.achievements",
    "leitai.site.forum",
    "leitai.site.contests",
    "leitai.site.prizes",
    "leitai.site.finals",
    "leitai.site.ladders",
    "leitai.site.reviews",
]
IDENTITY_PROVIDERS = environment.identity_providers()
INSTALLED_APPS = [
    *SITE_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    *(["allauth.socialaccount.providers.openid_connect"] if IDENTITY_PROVIDERS else []),
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "leitai.site.submissions.arrival.note_arrival",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "leitai.site.pages.middleware.security_headers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "leitai.site.pages.middleware.Refusals",
    "django.middleware.csrf.CsrfViewMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "leitai.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "leitai.site.pages.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "leitai.site.pages.frame.frame",
            ],
        },
    }
]
FORM_RENDERER = "leitai.site.pages.forms.Renderer"
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 600

DATABASES = {"default": environment.database(DATA_FOLDER)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
STORAGES = {
    "default": environment.storage(DATA_FOLDER),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
# Rate limits are counted here, so every process must see the same cache.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
FILE_UPLOAD_TEMP_DIR = SCRATCH_FOLDER
SENDS_MAIL = bool(environment.mail())
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if SENDS_MAIL else 'dummy'}.EmailBackend"
globals().update(environment.mail())

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [CACHE_FOLDER / "locale"]
TIME_ZONE = "UTC"

SECRET_KEY = secret_key()
ALLOWED_HOSTS = environment.allowed_hosts()
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "leitai.site.pages.errors.stale_form"
if PUBLIC_URL.startswith("https://"):
    # An https address means that one proxy stands in front of the site.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["leitai.site.accounts.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "problems"
ACCOUNT_ADAPTER = "leitai.site.accounts.adapters.Accounts"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_USERNAME_VALIDATORS = "leitai.site.accounts.models.USERNAME_RULES"
# A whole school may share one address, so the tight limits are per account.
ACCOUNT_RATE_LIMITS = {
    "login": "3000/m/ip",
    "login_failed": "1000/m/ip,10/5m/key",
    "signup": "1000/m/ip",
    "reset_password": "300/m/ip,5/m/key",
    "reset_password_from_key": "300/m/ip",
}
SILENCED_SYSTEM_CHECKS = ["account.W001"]  # an address is optional, yet whoever gave one may sign in with it
SOCIALACCOUNT_ADAPTER = "leitai.site.accounts.adapters.Identities"
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": IDENTITY_PROVIDERS}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {
        "django": {"handlers": ["stderr"], "level": "ERROR"},
        "leitai": {"handlers": ["stderr"], "level": "INFO"},
    },
}
