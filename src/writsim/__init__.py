"""Forecast elections seat by seat. Start with `writsim.simulate`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from writsim.api import Forecast, InputError, WritsimError, check, read_run, simulate

__version__ = "0.1.0"
__all__ = ["Forecast", "InputError", "WritsimError", "check", "read_run", "simulate"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `writsim --help` does not wait for pandas.
    if name not in __all__:
        raise AttributeError(f"module 'writsim' has no attribute {name!r}")
    from writsim import api

    return getattr(api, name)
