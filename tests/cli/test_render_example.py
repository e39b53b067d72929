"""examples/render.c, whose picture is right only if the reflection's bindings and offsets are."""

import math
import shlex
import struct
import zlib

from workspace import BUILD, ROOT, Workspace

WIDTH, HEIGHT = 480, 320


def predict(kind: int, left: int, above: int, corner: int) -> int:
    nearest = min((left, above, corner), key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2, nearest)[kind]


def decode_rgba_png(png: bytes) -> list[bytearray]:
    packed, position = b"", 8
    while position < len(png):
        size, kind = struct.unpack_from(">I4s", png, position)
        packed += png[position + 8 :][:size] if kind == b"IDAT" else b""
        position += size + 12
    data = iter(zlib.decompress(packed))
    rows = [bytearray(4 * WIDTH + 4)]  # A row and a column of zeros go before the picture.
    for _ in range(HEIGHT):
        method, above, row = next(data), rows[-1], bytearray(4)
        for i in range(4 * WIDTH):
            row.append((next(data) + predict(method, row[i], above[i + 4], above[i])) % 256)
        rows.append(row)
    return [row[4:] for row in rows[1:]]


def to_srgb(value: float) -> float:
    return 255 * (1.055 * value ** (1 / 2.4) - 0.055)


class Render(Workspace):
    def test_pixels(self) -> None:
        program, shader = BUILD / "examples" / "example_render", ROOT / "examples" / "render.hlsl"
        # Drivers keep memory until the process ends.
        command = ["env", "ASAN_OPTIONS=detect_leaks=0", str(program), str(shader), "out.png"]
        self.run_line(shlex.join(command))
        rows = decode_rgba_png(self.read("out.png"))
        facing = 0.05 + 1 / math.sqrt(3)
        for x, y, color in (
            (5, 5, (0.02, 0.03, 0.06)),
            (WIDTH // 2, HEIGHT // 2, (0.9 * facing, 0.25 * facing, 0.05 * facing)),
            (WIDTH // 2 + 80, HEIGHT // 2 + 80, (0.9 * 0.05, 0.25 * 0.05, 0.05 * 0.05)),
        ):
            for channel, value in enumerate(color):
                self.assertAlmostEqual(rows[y][4 * x + channel], to_srgb(value), delta=2)
