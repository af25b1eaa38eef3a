"""The command line. Each file in commands/ is one command, and imports its weight when it runs."""

import gc
import importlib
import os
import pkgutil
import signal
import sys
from typing import Any, cast

import click

import writsim
from writsim.cli import commands
from writsim.names import suggestion
from writsim.problems import TripwireError, WritsimError

INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:
                found = importlib.import_module(f"{commands.__name__}.{module.name}")
                return cast(click.Command, found.command)
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(
                f"No such command {cmd_name!r}. {suggestion(cmd_name, self.list_commands(ctx))}"
            )
        return None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WritsimError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(3 if isinstance(error, TripwireError) else 2)
        except BrokenPipeError:
            raise  # click ends quietly
        except (OSError, MemoryError) as error:
            click.echo(f"Error: {str(error) or 'out of memory'}", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("\nInterrupted.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(writsim.__version__, prog_name="writsim")
def main() -> None:
    """Forecast elections seat by seat.

    \b
    writsim init demo
    writsim simulate demo/election.yaml
    """


def run() -> None:
    """The installed command: `main`, in a process set up for one short job."""
    # The engine has threads of its own, and its matrices are too small to gain from more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage. Collecting it costs a fifth of a short run.
    gc.set_threshold(500_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        main(prog_name="writsim")
    finally:
        gc.freeze()
