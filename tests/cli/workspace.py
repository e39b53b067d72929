"""A test case with a folder of its own, in which the programs run."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HLSLC_BUILD", ROOT / "build")).resolve()
ENVIRONMENT = os.environ | {"PATH": f"{BUILD}{os.pathsep}{os.environ['PATH']}"}

PIXEL = """
#ifndef MODE
#define MODE 1
#endif
float4 main() : SV_Target { return MODE; }
"""
TEXTURED = """
Texture2D picture : register(t1);
SamplerState smooth_sampler : register(s2);
float4 main(float2 uv : UV) : SV_Target { return picture.Sample(smooth_sampler, uv); }
"""
BROKEN = "float4 main() : SV_Target\n{\n    return nowhere;\n}\n"


class Workspace(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="hlslc test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("a.hlsl", PIXEL)
        self.write("textured.hlsl", TEXTURED)
        self.write("broken.hlsl", BROKEN)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def names(self, pattern: str) -> list[str]:
        return sorted(path.name for path in self.folder.glob(pattern))

    def run_line(
        self, line: str, status: int = 0, stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            shlex.split(line),
            cwd=self.folder,
            env=ENVIRONMENT,
            input=stdin,
            text=True,
            capture_output=True,
            timeout=120,
            check=False,
        )
        self.assertEqual(done.returncode, status, f"{line}\n{done.stdout}{done.stderr}")
        return done

    def assert_refused(self, line: str, message: str, status: int = 1) -> None:
        with self.subTest(line):
            self.assertIn(message, self.run_line(line, status).stderr)

    def assert_warned(self, line: str, message: str) -> None:
        self.assertIn(message, self.run_line(line).stderr)

    def module(self, line: str) -> bytes:
        (self.folder / "module.spv").unlink(missing_ok=True)
        self.run_line(f"{line} -o module.spv")
        return self.read("module.spv")

    def bindings(self, line: str) -> dict[str, tuple[int, int]]:
        """Each resource's set and binding, as SPIRV-Tools reads them."""
        self.module(line)
        listing = self.run_line("spirv-dis module.spv").stdout
        sets = dict(re.findall(r"%(\w+) DescriptorSet (\d+)", listing))
        found = re.findall(r"%(\w+) Binding (\d+)", listing)
        return {name: (int(sets[name]), int(binding)) for name, binding in found}
