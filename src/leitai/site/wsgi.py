"""The application that each web process serves. `leitai serve` has migrated the database already."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from leitai.site.processes import follow_parent
from leitai.site.startup import configure

follow_parent(lambda: os._exit(0))
configure()
application = get_wsgi_application()
reverse("home")  # imports every view now, so that the first visitor does not wait for that
gc.freeze()  # spares the collector from walking all that was just imported
