"""`leitai backup` and `leitai restore`."""

from pathlib import Path
from typing import Annotated

import typer

from leitai.cli.groups import root


@root.command()
def backup(file: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Save the site's database, files and secret key. The site may be running."""
    from leitai.site.operations.backup import back_up
    from leitai.site.startup import configure, database_errors

    configure()
    with database_errors():
        manifest = back_up(file)
    print(f"Saved {manifest.rows:,} rows and {manifest.files:,} files in {file}. Keep it secret.")


@root.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that `leitai backup` wrote.")]) -> None:
    """Open a backup in an empty data folder, or in an empty PostgreSQL database."""
    from leitai.site.operations.restore import restore
    from leitai.site.startup import migrate, opened_database

    with opened_database():
        manifest = restore(file)
        migrate()
    print(
        f"Restored {manifest.rows:,} rows and {manifest.files:,} files, as of {manifest.taken_at:%F %T} UTC."
    )
