"""Takes the README's pictures of the site, on the example problems and made-up entrants.

Run it from the repository's root: python -m benchmarks.site_screenshots
Every score in the pictures is the judge's own, for answers with some rows spoiled.
"""

import os
import random
import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from django.utils.module_loading import import_string
from playwright.sync_api import sync_playwright

from leitai.site.startup import start
from tests.site.live import QUIET_CHROMIUM, serving
from tests.site.samples import zipped_folder

OUT = Path(__file__).parents[1] / "docs/images"
SCRIPTS = ["digits", "islands", "star-survey", "noisy-line", "review-mood", "grid-load"]
TABLES = ["seed-sorter", "cultivars"]
ENTRANTS = """kestrel otter 青鸾 lynx heron 白泽 marten ibis gecko 玄武 plover stoat wren 朱雀 tapir finch koi
    oryx 麒麟 vole egret newt dingo quail"""
# The file's name, the page, the language and the colour scheme.
PICTURES = [
    ("home", "/", "en", "light"),
    ("problem", "/problems/islands/", "en", "light"),
    ("leaderboard", "/problems/seed-sorter/leaderboard/", "zh-CN", "dark"),
    ("profile", "/users/kestrel/", "en", "light"),
]


def spoiled(answers: Path, share: float) -> bytes:
    header, *rows = answers.read_text().splitlines()
    labels = [row.split(",")[1] for row in rows]
    rows = [
        f"{row.split(',')[0]},{random.choice(labels)}" if random.random() < share else row for row in rows
    ]
    return "\n".join([header, *rows]).encode()


def populate() -> str:
    """Returns the first entrant's session key."""
    from leitai.site.accounts.models import User
    from leitai.site.forum.posting import start_thread
    from leitai.site.jobs.line import waiting
    from leitai.site.problems.cache import folder_of
    from leitai.site.problems.examples import add_examples
    from leitai.site.problems.models import Problem
    from leitai.site.submissions.intake import accept_upload

    add_examples(SCRIPTS + TABLES, once=False)
    problems = Problem.objects.in_bulk(field_name="slug")
    users = [User.objects.create(username=name) for name in ENTRANTS.split()]
    uploads = []
    for slug in TABLES:
        answers = folder_of(problems[slug].version) / "test/output/answers.csv"
        uploads += [(user, slug, "answers.csv", spoiled(answers, random.betavariate(2, 4))) for user in users]
    for solution, slugs in (("starter", SCRIPTS[:3]), ("good", SCRIPTS[:5])):
        for slug in slugs:
            entry = zipped_folder(folder_of(problems[slug].version) / "solutions" / solution)
            uploads.insert(random.randrange(len(uploads)), (users[0], slug, "entry.zip", entry))
    for n, (user, slug, name, content) in enumerate(uploads):
        submission = accept_upload(user, problems[slug], SimpleUploadedFile(name, content))
        submission.created_at = timezone.now() - timedelta(minutes=437) * (len(uploads) - n)
        submission.save()
    for job in waiting():
        import_string(job.function)(*job.arguments)
        job.delete()
    organiser = User.objects.create(username="organiser", role="organiser")
    start_thread(organiser, "The example problems are open", "Each has a starter kit.", announcement=True)
    client = Client()
    client.force_login(users[0])
    return client.cookies["sessionid"].value


def main() -> None:
    random.seed(0)
    with TemporaryDirectory() as name:
        os.environ["LEITAI_DATA"] = f"{name}/data"
        start()
        session = populate()
        with serving(Path(name), "--workers", "0") as site, sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=QUIET_CHROMIUM
            )
            for picture, path, locale, scheme in PICTURES:
                page = browser.new_page(
                    viewport={"width": 1280, "height": 840}, locale=locale, color_scheme=scheme
                )
                page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
                page.goto(site.url + path)
                page.screenshot(path=OUT / f"site-{picture}.png")
            browser.close()


if __name__ == "__main__":
    main()
