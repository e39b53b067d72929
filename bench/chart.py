"""A row of the benchmark as an SVG chart: a dot for each shader, on logarithmic axes."""

from dataclasses import dataclass
from math import ceil, floor, log10
from xml.sax.saxutils import escape

WIDTH, HEIGHT = 720, 380
LEFT, RIGHT, TOP, BOTTOM = 70, WIDTH - 30, 44, HEIGHT - 52


@dataclass
class Axis:
    """Whole powers of ten, from pixel `start` to pixel `end`."""

    powers: range
    start: int
    end: int

    @staticmethod
    def around(values: list[float], start: int, end: int) -> "Axis":
        low = floor(log10(min(values)))
        return Axis(range(low, max(ceil(log10(max(values))), low + 1) + 1), start, end)

    def place(self, value: float) -> int:
        share = (log10(value) - self.powers[0]) / (len(self.powers) - 1)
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
    for power in across.powers:
        x = across.place(10**power)
        lines += [f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#ddd"/>']
        lines += [label(x, BOTTOM + 18, f"{10**power:,g} ms")]
    for power in up.powers:
        y = up.place(10**power)
        lines += [f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>']
        lines += [label(LEFT - 8, y + 4, f"{10**power:,g}x", "end")]
    dots = (
        f'<circle cx="{across.place(time)}" cy="{up.place(speedup)}" r="3"/>'
        for time, speedup in zip(peer_milliseconds, speedups, strict=True)
    )
    lines += ['<g fill="#1769aa" fill-opacity="0.4">', "".join(dots), "</g>", "</svg>"]
    return "\n".join(lines) + "\n"
