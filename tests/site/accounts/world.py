"""For the access test: an invitation, and an avatar for the rival."""

import io

from django.core.files import File
from PIL import Image

from leitai.site.accounts.avatars import store_avatar
from leitai.site.accounts.models import Invitation


def extend(world, request):
    world.invitation = Invitation.objects.create(created_by=world.organiser)
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    world.rival.avatar = store_avatar(File(picture))
    world.rival.save()
