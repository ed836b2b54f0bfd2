"""Accounts in the API."""

from ninja import Router, Schema

from leitai.site.accounts.roles import UserRequest

router = Router(tags=["accounts"])


class Me(Schema):
    username: str
    role: str


@router.get("/me", url_name="me", response=Me)
def me(request: UserRequest) -> Me:
    """Whose token this is."""
    return Me(username=request.user.username, role=request.user.role)
