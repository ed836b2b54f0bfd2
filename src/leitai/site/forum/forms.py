"""The forms for a post and for a new thread."""

from django import forms
from django.utils.translation import gettext_lazy as _

from leitai.site.forum.models import TITLE_LENGTH
from leitai.site.pages.forms import MarkdownArea

POST_CHARACTERS = 20_000


class PostForm(forms.Form):
    text = forms.CharField(label=_("Message"), max_length=POST_CHARACTERS, widget=MarkdownArea())


class ThreadForm(PostForm):
    title = forms.CharField(label=_("Title"), max_length=TITLE_LENGTH)
    announcement = forms.BooleanField(
        label=_("Announce it: pinned, and shown on the home page"), required=False
    )

    field_order = ("title", "text", "announcement")
