"""Sorts any colour that a person can type by its hue into the few that the theme can show."""

import colorsys

from forum.markup.letters import fold
from forum.markup.tree import Colour

# Our other languages, and the English names that mean something else than their hue.
_NAMES = {
    Colour.RED: "rood rot czerwony czerwien donkerrood dunkelrot hellrot",
    Colour.BLUE: "blauw blau niebieski granatowy donkerblauw lichtblauw dunkelblau hellblau bleu blu",
    Colour.GREEN: "groen grun gruen zielony",
    Colour.YELLOW: "geel gelb zolty",
    Colour.ORANGE: "oranje pomaranczowy coral",
    Colour.PURPLE: "paars lila violett fioletowy",
    Colour.PINK: "roze rosa rozowy salmon lightcoral",
    Colour.BROWN: "brown bruin braun brazowy",
    Colour.GREY: "grijs grau szary",
}
_BY_NAME = {name: colour for colour in Colour for name in (colour.value, *_NAMES.get(colour, "").split())}
_HUES_UP_TO = (
    (17, Colour.RED),
    (43, Colour.ORANGE),
    (68, Colour.YELLOW),
    (160, Colour.GREEN),
    (190, Colour.TEAL),
    (258, Colour.BLUE),
    (315, Colour.PURPLE),
    (341, Colour.PINK),
)


def classify(value: str) -> Colour | None:
    """Returns the colour to show; None is ordinary ink, for black and for whatever is no colour."""
    value = "".join(fold(value[:60]).split()).strip("\"';")
    if value in _BY_NAME:
        return _BY_NAME[value]
    if not (channels := _channels(value) or _channels(f"#{value}")):
        return None
    hue, lightness, saturation = colorsys.rgb_to_hls(*channels)
    if saturation < 0.2 or max(channels) - min(channels) < 0.15:
        return Colour.GREY if lightness > 0.25 else None
    colour = next((colour for limit, colour in _HUES_UP_TO if hue * 360 < limit), Colour.RED)
    if colour is Colour.RED and lightness > 0.78:
        return Colour.PINK
    if (colour is Colour.RED and saturation < 0.35) or (colour is Colour.ORANGE and max(channels) < 0.7):
        return Colour.BROWN
    return colour


def _channels(value: str) -> list[float]:
    from PIL import ImageColor  # The editor writes names, for which no process needs Pillow's 2 MB.

    if value.startswith("rgba("):  # Pillow reads no fraction for the opacity, which we ignore anyway.
        value = f"rgb({value[5:].rpartition(',')[0]})"
    try:
        return [min(max(channel, 0), 255) / 255 for channel in ImageColor.getrgb(value)[:3]]
    except ValueError:
        return []
