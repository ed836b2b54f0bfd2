"""`leitai hoops train` and `leitai hoops demonstrate`."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leitai.cli.groups import hoops

if TYPE_CHECKING:
    from leitai.hoops.progress import Progress
    from leitai.hoops.training.run_folder import RunFolder

EXIT_INTERRUPTED = 130

train = typer.Typer(
    help="Train an agent, and write it as an entry.", no_args_is_help=True, rich_markup_mode=None
)
hoops.add_typer(train, name="train")

Output = Annotated[
    Path, typer.Option("--output", "-o", help="The folder for the entry, curves and checkpoint.")
]
Seed = Annotated[int, typer.Option(min=0, max=2**32, help="Fixes the random choices.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the run in the output folder.")]
Device = Annotated[str | None, typer.Option(help="cpu or cuda. By default a GPU, when there is one.")]


@train.command()
def ppo(
    output: Output = Path("runs/ppo"),
    samples: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="The budget; a sample is one tick of one player. [default: 50000000, or the resumed run's]",
        ),
    ] = None,
    seed: Seed = 0,
    resume: Resume = False,
    device: Device = None,
    trial_games: Annotated[
        int, typer.Option(min=0, help="Games against `scripted` for each point on the curves.")
    ] = 48,
) -> None:
    """Learn by self-play against a pool of past versions."""
    _share_cores_politely()
    from leitai.hoops.training.ppo import train_ppo

    with _progress_bar(resumable=True) as show:
        run = train_ppo(
            output, samples, seed=seed, resume=resume, device=device, trial_games=trial_games, show=show
        )
    _report(run)


@train.command()
def bc(
    recordings: Annotated[
        Path | None,
        typer.Argument(
            help="A folder of recordings. Without it, synthetic demonstrations are generated first."
        ),
    ] = None,
    output: Output = Path("runs/bc"),
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the recordings.")] = 4,
    seed: Seed = 0,
    resume: Resume = False,
    device: Device = None,
) -> None:
    """Learn to imitate recordings in the original format, gzipped or not."""
    _share_cores_politely()
    from leitai.hoops.training.bc import train_bc

    with _progress_bar(resumable=True) as show:
        run = train_bc(recordings, output, epochs=epochs, seed=seed, resume=resume, device=device, show=show)
    _report(run)


@hoops.command()
def demonstrate(
    out: Annotated[Path, typer.Argument(help="The folder to write the recordings into.")],
    games: Annotated[int, typer.Option(min=1, help="Each gives some 6,700 frames, about 6 MB.")] = 6,
    seed: Seed = 0,
    gzip: Annotated[bool, typer.Option(help="Compress the recordings.")] = True,
) -> None:
    """Write synthetic recordings that move and press keys as people do."""
    from leitai.hoops.demonstrations import write_demonstrations

    with _progress_bar() as show:
        frames = write_demonstrations(out, games, seed, compress=gzip, show=show)
    print(f"Wrote {frames:,} synthetic frames to {out}.")


def _share_cores_politely() -> None:
    """PyTorch's threads spin while they wait, which on a busy machine makes training forty times slower."""
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@contextmanager
def _progress_bar(resumable: bool = False) -> Iterator[Callable[["Progress"], None]]:
    """A bar on a terminal; each new set of figures also gets a line, which is all that a log keeps."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True, highlight=False, soft_wrap=True)
    columns = (rich.BarColumn(), rich.TaskProgressColumn(), rich.TextColumn("{task.description}"))
    printed: dict[str, float] = {}
    hidden = not console.is_terminal
    with rich.Progress(
        *columns, rich.TimeRemainingColumn(), console=console, transient=True, disable=hidden
    ) as bar:
        task = bar.add_task("starting", total=None)

        def show(progress: "Progress") -> None:
            nonlocal printed
            count = f"{progress.done:,} of {progress.total:,} {progress.unit}"
            bar.update(task, completed=progress.done, total=progress.total, description=count)
            if progress.figures and progress.figures != printed:
                printed = progress.figures
                figures = (f"{name} {value:.3g}" for name, value in printed.items() if name != "samples")
                console.print(f"{printed['samples']:>13,.0f} samples: {', '.join(figures)}")

        try:
            yield show
        except KeyboardInterrupt:
            console.print("Stopped." + (" Run the same command with --resume to go on." if resumable else ""))
            raise typer.Exit(EXIT_INTERRUPTED) from None


def _report(run: "RunFolder") -> None:
    print(f"Entry:  {run.entry}\nCurves: {run.curves}")
    print(f"Try it: leitai hoops match {shlex.quote(str(run.entry))} scripted")
