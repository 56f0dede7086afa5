"""A class has one colour everywhere. These all show on light and on dark."""

import colorsys

# Okabe and Ito's colour-blind-safe set, then some of Paul Tol's.
_CLASS_COLOURS = (
    *("#2186C4", "#E69F00", "#009E73", "#CC79A7", "#7CC6F0", "#D55E00", "#DDD13A"),
    *("#882255", "#999933", "#44AA99", "#AA4499", "#117733"),
)
ACCENT = "#7A5AF0"  # winners, open nodes and the selection: no class has it
NEUTRAL = "#8C95A3"
NUMBER = "#2F9E9E"  # a numeric target
NUMBER_SCALE = "Viridis"


def class_colour(place: int) -> str:
    if place < len(_CLASS_COLOURS):
        return _CLASS_COLOURS[place]
    channels = colorsys.hls_to_rgb(place * 0.618 % 1, 0.42 + 0.12 * (place % 3), 0.55)
    return "#" + "".join(f"{round(255 * channel):02X}" for channel in channels)


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
