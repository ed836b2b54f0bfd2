"""One's own account: the profile, API tokens, and accepting an invitation."""

from http import HTTPStatus

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from leitai.site.accounts import invitations
from leitai.site.accounts.avatars import store_avatar
from leitai.site.accounts.forms import ProfileForm, TokenForm
from leitai.site.accounts.roles import UserRequest, signed_in
from leitai.site.accounts.tokens import issue_token
from leitai.site.accounts.users import user_named
from leitai.site.pages.forms import posted, refusals_as_errors
from leitai.site.pages.paging import whole_number
from leitai.site.refusal import RefusalError
from leitai.site.storage import discard, download

MOST_TOKENS = 20
AVATAR_CACHE_SECONDS = 30 * 24 * 3600  # its address changes when the picture does


@signed_in
def edit_profile(request: UserRequest) -> HttpResponse:
    user = request.user
    form = ProfileForm(posted(request), request.FILES or None, instance=user)
    if form.is_valid():
        with refusals_as_errors(form, "picture"):
            old = user.avatar
            if picture := form.cleaned_data["picture"]:
                user.avatar = store_avatar(picture)
            elif "no_avatar" in request.POST:
                user.avatar = ""
            user.save(update_fields=["avatar", "full_name", "signature"])
            discard(old if old != user.avatar else "")
            messages.success(request, _("Saved."))
            return redirect(user)
    return render(request, "accounts/profile.html", {"tab": "profile", "form": form})


def avatar(request: HttpRequest, name: str) -> FileResponse:
    user = user_named(name)
    if user is None or not user.avatar:
        raise Http404
    response = download(user.avatar, "avatar.webp")
    response["Cache-Control"] = f"max-age={AVATAR_CACHE_SECONDS}"
    return response


@signed_in
def tokens(request: UserRequest) -> HttpResponse:
    if "revoke" in request.POST:
        request.user.tokens.filter(pk=whole_number(request.POST, "revoke")).delete()
        messages.success(request, _("The token is revoked."))
        return redirect("tokens")
    form, issued = TokenForm(posted(request)), None
    if form.is_valid():
        if request.user.tokens.count() >= MOST_TOKENS:
            raise RefusalError(_("You have 20 tokens, which is the limit. Revoke one first."))
        issued = issue_token(request.user, form.cleaned_data["name"])
    context = {"tab": "tokens", "form": form, "issued": issued, "tokens": request.user.tokens.order_by("-id")}
    response = render(request, "accounts/tokens.html", context)
    response["Cache-Control"] = "no-store"
    return response


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Opening the link spends nothing, since chat programs and mail scanners open links too."""
    found = invitations.usable().filter(code=code).first()
    if found is None:
        raise RefusalError(
            _("This invitation has been used up or has lapsed. Ask for a new one."), HTTPStatus.GONE
        )
    if not request.user.is_authenticated:
        request.session[invitations.SESSION_KEY] = code
        return redirect("account_signup")
    if request.method == "POST" and invitations.redeem(found, request.user):
        return redirect("home")
    return render(request, "accounts/invitation.html", {"invitation": found})
