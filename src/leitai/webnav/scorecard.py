"""Prints a submission's success rates for people."""

from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from leitai.webnav.reward import Breakdown, Rates


def show_rates(rates: Rates, breakdown: Breakdown, missing: int) -> None:
    console = Console(highlight=False)
    parts = {
        "Site": breakdown.by_site,
        "Operations": breakdown.by_length,
        "Node type": breakdown.by_node_type,
    }
    for heading, groups in parts.items():
        figures = (Column(name, justify="right") for name in ("Instructions", "Success", "Strict"))
        table = Table(Column(heading, min_width=24), *figures, box=box.SIMPLE_HEAD, show_edge=False)
        for name, own in groups.items():
            table.add_row(
                Text(name), str(own.instructions), f"{own.success_rate:.2f}", f"{own.strict_rate:.2f}"
            )
        console.print(table, "")
    if missing:
        console.print(f"{missing} instructions have no answer with the same page_source and instruction.")
    console.print(
        f"Success rate [bold]{rates.success_rate:.2f}[/] on {rates.instructions} instructions; "
        f"{rates.strict_rate:.2f} when tabs count."
    )
