"""Record the README's animation: `python -m docs.animation`."""

import base64
import io
from itertools import pairwise
from pathlib import Path
from typing import Any

from PIL import Image

from benchmarks.harness import PROJECTOR, chromium, server, settle

PAUSE_MS = 1_700
LEAST_GAP = 0.04  # seconds between frames


def record() -> list[tuple[float, Image.Image]]:
    frames: list[tuple[float, Image.Image]] = []
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(f"{address}/?data=titanic")
        page.locator(".st-key-detail .trace").first.wait_for()
        settle(page)
        screen = page.context.new_cdp_session(page)

        def keep(frame: dict[str, Any]) -> None:
            screen.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})
            picture = Image.open(io.BytesIO(base64.b64decode(frame["data"])))
            frames.append((frame["metadata"]["timestamp"], picture))

        screen.on("Page.screencastFrame", keep)
        screen.send("Page.startScreencast", {"format": "png"})
        page.wait_for_timeout(PAUSE_MS)
        for _ in range(3):
            page.keyboard.press("ArrowRight")
            page.wait_for_timeout(PAUSE_MS)
    return sorted(frames, key=lambda frame: frame[0])


def save(frames: list[tuple[float, Image.Image]], path: Path) -> None:
    kept = frames[-1:]
    for frame in reversed(frames):
        if kept[0][0] - frame[0] >= LEAST_GAP:
            kept.insert(0, frame)
    durations = [1000 * (later[0] - earlier[0]) for earlier, later in pairwise(kept)]
    palette = kept[-1][1].convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    first, *others = (
        picture.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
        for _, picture in kept
    )
    first.save(path, append_images=others, duration=[*durations, 2 * PAUSE_MS], loop=0)


if __name__ == "__main__":
    save(record(), Path(__file__).with_name("grow.gif"))
