"""Tables for the terminal. Users' text is never read as markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from writsim.config.schema import Config

Cell = str | int | Text


def console() -> Console:
    screen = Console(markup=False, emoji=False, highlight=False)
    if not screen.is_terminal:
        screen.width = 200  # a log has no edge to wrap at
    return screen


def party_text(config: Config, code: str, text: str | None = None) -> Text:
    """A party's name, or other text, in its colour."""
    party = config.parties[code]
    return Text(party.name if text is None else text, style=party.colour)


def print_table(
    title: str, headers: Sequence[Cell], rows: Iterable[Sequence[Cell]], left: int = 1
) -> None:
    """The first `left` columns hold text. The rest hold figures, and are set right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, header in enumerate(headers):
        table.add_column(
            _text(header), justify="left" if place < left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(_text, row))
    screen = console()
    screen.print(Text(f"\n{title}", style="bold") if title else "")
    screen.print(table)


def print_title(config: Config) -> None:
    print_line(f"{config.name}: {config.horizon}, as of {config.as_of}", "bold")


def print_line(text: str, style: str = "") -> None:
    console().print(Text(text, style=style), soft_wrap=True)


def _text(cell: Cell) -> Text:
    return cell if isinstance(cell, Text) else Text(str(cell))
