"""The house colours, and shades of a party's own that stay readable."""

INK, MUTED, GRID, PAPER = "#1b1f24", "#59626d", "#e1e4e8", "#ffffff"
READABLE = 4.5  # WCAG 2's least contrast for text


def mix(colour: str, other: str, amount: float) -> str:
    """`colour`, moved this fraction of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (far - own) * amount) for own, far in pairs).hex()


def contrast(colour: str, other: str) -> float:
    """WCAG 2's contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def as_text(colour: str) -> str:
    """The colour, darkened until text in it can be read on paper."""
    shades = (mix(colour, "#000000", step / 20) for step in range(21))
    return next(shade for shade in shades if contrast(shade, PAPER) >= READABLE)


def text_on(colour: str) -> str:
    """White or black, whichever can be read on this colour."""
    return PAPER if contrast(colour, PAPER) >= READABLE else "#000000"


def _luminance(colour: str) -> float:
    levels = (level / 255 for level in bytes.fromhex(colour[1:]))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
