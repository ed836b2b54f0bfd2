"""Tells those who manage a problem, on whatever page they are, that its judging failed."""

from django import template
from django.template import Context

from leitai.site.submissions.models import Fault

register = template.Library()


@register.simple_tag(takes_context=True)
def first_fault(context: Context) -> Fault | None:
    if "faults" in context:  # this page lists them itself
        return None
    user = context["user"]
    faults = Fault.objects.all() if user.is_organiser else Fault.objects.filter(problem__author=user)
    return faults.first()
