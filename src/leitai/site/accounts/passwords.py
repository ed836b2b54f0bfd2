"""How passwords are hashed, and how the site makes one up."""

import secrets

from django.contrib.auth.hashers import Argon2PasswordHasher

UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"  # read off paper, so no i, l, o, 0 or 1
GROUPS, GROUP_LENGTH = 3, 4


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's recommended cost, which lets a full room sign in at once on a small machine."""

    time_cost = 2
    memory_cost = 19 * 1024  # KiB
    parallelism = 1


def new_password() -> str:
    return "-".join("".join(secrets.choice(UNMISTAKABLE) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS))
