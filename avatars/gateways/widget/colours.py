"""A readable palette from any one colour. Contrast is measured as in WCAG 2."""

from dataclasses import dataclass

WHITE, BLACK = "#ffffff", "#000000"
DARK_SURFACE = "#1e2025"  # The lightest that the dark theme has.
READABLE = 4.5


@dataclass(frozen=True, slots=True)
class Tints:
    soft: str  # Behind text.
    accent: str  # For links and outlines, on `soft` or on the surface.


@dataclass(frozen=True, slots=True)
class Palette:
    solid: str
    solid_hover: str
    on_solid: str
    light: Tints
    dark: Tints


def palette_of(colour: str) -> Palette:
    """Buttons keep the colour as given. Text in it is darkened or lightened as far as it must be."""
    on_solid, away = (WHITE, BLACK) if contrast(colour, WHITE) >= READABLE else (BLACK, WHITE)
    light, dark = _tints(colour, WHITE, towards=BLACK), _tints(colour, DARK_SURFACE, towards=WHITE)
    return Palette(colour, _mix(colour, away, 0.12), on_solid, light, dark)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _tints(colour: str, surface: str, *, towards: str) -> Tints:
    soft = _mix(surface, colour, 0.12)
    shades = (_mix(colour, towards, step / 20) for step in range(21))
    return Tints(soft, next(each for each in shades if min(contrast(each, soft), contrast(each, surface)) >= READABLE))


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def _luminance(colour: str) -> float:
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
