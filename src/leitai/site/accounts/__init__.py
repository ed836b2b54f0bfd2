"""Users, their roles, and every way in: passwords, invitations, OIDC, rosters and API tokens."""
