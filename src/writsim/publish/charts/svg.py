"""A panel as SVG, for the page or for a file."""

from collections.abc import Iterator
from html import escape

from writsim.election import Floats
from writsim.publish.charts.drawing import Label, Paint, Panel, Shape, Stamp

DASH = (3, 2.5)


def inline_svg(panel: Panel, name: str) -> str:
    """An element for a page, on which `name` is unique."""
    left, right = panel.margins
    if not panel.stretches:
        size = f'{panel.full_width:g} {panel.height:g}" width="{panel.full_width:g}'
        return f'<svg class="fixed" viewBox="{-left:g} 0 {size}">{_marks(panel, name)}</svg>'
    shapes = "".join(map(_shape, panel.shapes))
    style = f"width:calc(100% - {left + right:g}px);margin-left:{left:g}px"
    box = f"0 0 {panel.width:g} {panel.height:g}"
    return (
        f'<svg class="stretches" height="{panel.height:g}" style="{style}">'
        f'<svg viewBox="{box}" preserveAspectRatio="none">{shapes}</svg>'
        f"{''.join(_pinned(panel, name, 100 / panel.width, '%'))}</svg>"
    )


def svg_file(panel: Panel, title: str) -> str:
    size = f'width="{panel.width:g}" height="{panel.height:g}"'
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<svg xmlns="http://www.w3.org/2000/svg" '
        f'xmlns:xlink="http://www.w3.org/1999/xlink" {size} '
        f'viewBox="0 0 {panel.width:g} {panel.height:g}" '
        'font-family="Helvetica, Arial, sans-serif" role="img">'
        f'<title>{escape(title)}</title><rect {size} fill="#fff"/>{_marks(panel, "mark")}</svg>\n'
    )


def _marks(panel: Panel, name: str) -> str:
    return "".join([*map(_shape, panel.shapes), *_pinned(panel, name, 1, "")])


def _pinned(panel: Panel, name: str, scale: float, unit: str) -> Iterator[str]:
    """Stamps and labels, which keep their size. Their x is multiplied by `scale`, into `unit`."""
    for place, stamp in enumerate(panel.stamps):
        yield f'<defs><g id="{name}-{place}">{_stamp(stamp)}</g></defs>'
        for copy, (x, y) in enumerate(stamp.centres.tolist()):
            opens = f' data-riding="{stamp.ridings[copy]}"' if stamp.ridings else ""
            at = f'x="{round(x * scale, 2):g}{unit}" y="{round(y, 1):g}"'
            yield f'<use xlink:href="#{name}-{place}" {at}{opens}/>'
    for label in panel.labels:
        yield _text(label, f"{round(label.x * scale, 2):g}{unit}")


def _shape(shape: Shape) -> str:
    return f'<path d="{_path(shape.points)}" {_paint(shape.paint)}/>'


def _stamp(stamp: Stamp) -> str:
    outline = f'<path d="{_path(stamp.outline)}Z" {_paint(stamp.paint)}/>'
    size = round(stamp.letter_size, 1)
    letter = Label(0, 0.36 * size, stamp.letter, "middle", size, stamp.letter_colour, bold=True)
    return outline + (_text(letter, "0") if stamp.letter else "")


def _text(label: Label, x: str) -> str:
    extras = f' text-anchor="{label.align}"' if label.align != "start" else ""
    extras += ' font-weight="700"' if label.bold else ""
    extras += f' transform="translate({label.nudge:g})"' if label.nudge else ""
    return (
        f'<text x="{x}" y="{round(label.y, 1):g}" font-size="{label.size:g}" '
        f'fill="{label.colour}"{extras}>{escape(label.text)}</text>'
    )


def _path(points: Floats) -> str:
    return "M" + " ".join(f"{x:g},{y:g}" for x, y in points.round(2).tolist())


def _paint(paint: Paint) -> str:
    text = f'fill="{paint.fill or "none"}"'
    if paint.opacity < 1:
        text += f' fill-opacity="{paint.opacity:g}"'
    if paint.stroke:
        text += f' stroke="{paint.stroke}" stroke-width="{paint.width:g}" stroke-linejoin="round"'
    return text + (f' stroke-dasharray="{DASH[0]} {DASH[1]}"' if paint.dashed else "")
