"""Labels and calls. Both are decided on whole win counts, so rounding never moves one."""

CALLS = ("Safe", "Likely", "Lean", "Toss")
SAFE_ODDS = 5000  # Safe means losing fewer than one simulation in this many


def label(wins: int, simulations: int) -> str:
    """A probability for print, which never says 0% or 100% and never contradicts its call."""
    hundredths = 100 * wins
    if hundredths > 95 * simulations:
        return ">99%" if hundredths > 99 * simulations else ">95%"
    if hundredths < 5 * simulations:
        return "<1%" if hundredths < simulations else "<5%"
    percent = (2 * hundredths + simulations) // (2 * simulations)
    return f"{percent if hundredths >= 70 * simulations else min(percent, 69)}%"


def call(wins: int, simulations: int) -> str:
    """The call for a favourite with this many wins."""
    if simulations >= SAFE_ODDS and (simulations - wins) * SAFE_ODDS < simulations:
        return "Safe"
    if 100 * wins > 95 * simulations:
        return "Likely"
    return "Lean" if 100 * wins >= 70 * simulations else "Toss"
