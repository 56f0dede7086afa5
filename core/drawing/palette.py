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
_NUMBER_COLOURS = ("#2B5FC7", NUMBER, "#E8B100")  # from low to high, each lighter than the last
NUMBER_SCALE = [[place / 2, colour] for place, colour in enumerate(_NUMBER_COLOURS)]


def class_colour(place: int) -> str:
    if place < len(_CLASS_COLOURS):
        return _CLASS_COLOURS[place]
    channels = colorsys.hls_to_rgb(place * 0.618 % 1, 0.42 + 0.12 * (place % 3), 0.55)
    return "#" + "".join(f"{round(255 * channel):02X}" for channel in channels)


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def number_colour(share: float) -> str:
    """For a value that lies this share of the way up the target's range."""
    low, middle, high = _NUMBER_COLOURS
    share = min(max(share, 0), 1)
    return _mix(low, middle, 2 * share) if share < 0.5 else _mix(middle, high, 2 * share - 1)


def paled(colour: str, strength: float) -> str:
    """As it looks over white paper."""
    return _mix("#FFFFFF", colour, strength)


def _mix(start: str, end: str, share: float) -> str:
    channels = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02X}" for a, b in channels)
