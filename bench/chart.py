"""A row of the benchmark as an SVG chart: a dot for each shader, on logarithmic axes."""

from bisect import bisect_left
from dataclasses import dataclass
from math import log
from xml.sax.saxutils import escape

WIDTH, HEIGHT = 720, 380
LEFT, RIGHT, TOP, BOTTOM = 70, WIDTH - 45, 44, HEIGHT - 52
TICKS = [digit * 10.0**power for power in range(-6, 9) for digit in (1, 2, 5)]


@dataclass
class Axis:
    """From the first tick at pixel `start` to the last at pixel `end`."""

    ticks: list[float]
    start: int
    end: int

    @staticmethod
    def around(values: list[float], start: int, end: int) -> "Axis":
        first, last = bisect_left(TICKS, min(values)) - 1, bisect_left(TICKS, max(values))
        return Axis(TICKS[first : last + 1], start, end)

    def place(self, value: float) -> int:
        share = log(value / self.ticks[0]) / log(self.ticks[-1] / self.ticks[0])
        return round(self.start + share * (self.end - self.start))


def label(x: int, y: int, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def draw(peer: str, peer_milliseconds: list[float], speedups: list[float]) -> str:
    across = Axis.around(peer_milliseconds, LEFT, RIGHT)
    up = Axis.around(speedups, BOTTOM, TOP)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="13" fill="#333">',
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        label(LEFT, TOP - 18, f"hlslc's speed over {peer}'s, a dot for each shader", "start"),
        label((LEFT + RIGHT) // 2, HEIGHT - 12, f"{peer}'s time"),
    ]
    for tick in across.ticks:
        x = across.place(tick)
        lines += [f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#ddd"/>']
        lines += [label(x, BOTTOM + 18, f"{tick:,g} ms")]
    for tick in up.ticks:
        y = up.place(tick)
        lines += [f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>']
        lines += [label(LEFT - 8, y + 4, f"{tick:,g}x", "end")]
    dots = (
        f'<circle cx="{across.place(time)}" cy="{up.place(speedup)}" r="3"/>'
        for time, speedup in zip(peer_milliseconds, speedups, strict=True)
    )
    lines += ['<g fill="#1769aa" fill-opacity="0.4">', "".join(dots), "</g>", "</svg>"]
    return "\n".join(lines) + "\n"
