"""The forms of one's own account, and the organiser's forms about other people's."""

from datetime import timedelta

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leitai.site.accounts.models import Invitation, User
from leitai.site.pages.forms import MarkdownArea


class ProfileForm(forms.ModelForm[User]):
    picture = forms.FileField(
        label=_("Avatar"),
        required=False,
        widget=forms.FileInput(attrs={"accept": "image/*"}),
        help_text=_("JPEG, PNG, WebP or GIF, up to 10 MB. It is cut to a square."),
    )

    field_order = ("picture", "full_name", "signature")

    class Meta:
        model = User
        fields = ("full_name", "signature")
        widgets = {"signature": MarkdownArea(rows=4)}
        help_texts = {"full_name": _("Only organisers see it.")}


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=60, initial=_("My computer"))


class InvitationForm(forms.ModelForm[Invitation]):
    uses_left = forms.IntegerField(label=_("Number of people"), min_value=1, max_value=100_000, initial=1)
    days = forms.IntegerField(label=_("Days of validity"), min_value=1, max_value=3650, initial=14)

    class Meta:
        model = Invitation
        fields = ("note", "role", "uses_left")

    def issue(self, sender: User) -> Invitation:
        self.instance.created_by = sender
        self.instance.expires_at = timezone.now() + timedelta(days=self.cleaned_data["days"])
        return self.save()


class RosterForm(forms.Form):
    file = forms.FileField(
        label=_("Roster"),
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt"}),
        help_text=_("A CSV file with a username column, and if you wish name and email. Up to 2,000 people."),
    )
