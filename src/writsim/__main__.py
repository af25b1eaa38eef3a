"""`python -m writsim`."""

from writsim.cli import run

if __name__ == "__main__":
    run()
