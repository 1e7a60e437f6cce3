"""The report's map as a PNG picture, since a workbook cannot rely on SVG."""

import io

from anyascii import anyascii
from PIL import Image, ImageChops, ImageDraw, ImageFont

from geocordon.gis.exports.drawing import HEIGHT, WIDTH, Drawing

_FINER = 2  # than on a screen, for print
_SIZE = WIDTH * _FINER, HEIGHT * _FINER
_INK = "#1d2733"
_ZONE_OPACITIES = {"certify": 0.2, "test": 0.13, "monitor": 0.07}


def paint(drawing: Drawing) -> bytes:
    image = Image.new("RGB", _SIZE, "#e8f0f6")
    pen = ImageDraw.Draw(image)
    land = [(level, ring) for level, path in drawing.land for ring in _rings(path)]
    for level, ring in land:
        if level <= 1:
            pen.polygon(ring, "white")
    for level, ring in sorted(land, key=lambda each: -each[0]):
        pen.line(ring, "#8d98a5" if level <= 1 else "#d5dae0", _FINER)
    for action, path in drawing.zones:
        _paint_zone(image, _rings(path), _ZONE_OPACITIES.get(action, 0.3))
    for mark in drawing.marks:
        centre = mark.x * _FINER, mark.y * _FINER
        rings = (
            (mark.listed_radius, "#f6d193"),
            (mark.likely_radius, "#d9820b"),
            (mark.inside_radius, "#17508f"),
        )
        for radius, colour in rings:
            if radius:
                pen.circle(centre, radius * _FINER, colour)
    for mark in drawing.marks:
        _write(pen, mark.x, mark.y + mark.listed_radius + 12, mark.label)
    left, right, bottom = 20, 20 + drawing.scale_length, HEIGHT - 18
    bar = (left, bottom - 6), (left, bottom), (right, bottom), (right, bottom - 6)
    pen.line([(x * _FINER, y * _FINER) for x, y in bar], _INK, _FINER)
    _write(pen, (left + right) / 2, bottom - 8, f"{drawing.scale_km:,g} km")
    pen.rectangle((0, 0, _SIZE[0] - 1, _SIZE[1] - 1), outline="#b8c2cc", width=_FINER)
    image.save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _paint_zone(image: Image.Image, rings: list[list[tuple[float, float]]], opacity: float) -> None:
    """A ring within a ring is a hole."""
    covered = Image.new("1", _SIZE)
    for ring in rings:
        xs, ys = zip(*ring, strict=True)
        box = int(min(xs)), int(min(ys)), int(max(xs)) + 1, int(max(ys)) + 1
        part = covered.crop(box)
        shape = Image.new("1", part.size)
        ImageDraw.Draw(shape).polygon([(x - box[0], y - box[1]) for x, y in ring], 1)
        covered.paste(ImageChops.logical_xor(part, shape), box)
    image.paste("#7a3b96", mask=covered.convert("L").point(lambda value: value * opacity))
    for ring in rings:
        ImageDraw.Draw(image).line(ring, "#5d2578", _FINER + 1, "curve")


def _write(pen: ImageDraw.ImageDraw, x: float, y: float, words: str) -> None:
    font = ImageFont.load_default(13 * _FINER)  # Pillow's own, which has little beyond ASCII
    at = x * _FINER, y * _FINER
    pen.text(at, anyascii(words), _INK, font, "ms", stroke_width=2 * _FINER, stroke_fill="white")


def _rings(path: str) -> list[list[tuple[float, float]]]:
    rings = ([point.split(",") for point in ring.split()] for ring in path.replace("M", "").split("Z"))
    return [[(float(x) * _FINER, float(y) * _FINER) for x, y in ring] for ring in rings if ring]
