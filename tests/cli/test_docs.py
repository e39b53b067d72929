"""The examples in the documentation.

A block of code is saved under the file name that the text before it ends with. Otherwise it is
built or run, as its language says.
"""

import os
import re
import shlex
import sys

from workspace import BUILD, ROOT, Workspace

BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [page for pattern in ("*.md", "docs/*.md", "*/README.md") for page in ROOT.glob(pattern)]
PROJECT = """
cmake_minimum_required(VERSION 3.20)
project(example C)
set(HLSLC_EXECUTABLE "{build}/hlslc")
include("{root}/cmake/hlslc-shaders.cmake")
"""


class Examples(Workspace):
    def run_c(self, code: str) -> None:
        self.write("example.c", code)
        compiler = f"{os.environ.get('CC', 'cc')} {os.environ.get('CFLAGS', '')} -Wall -Werror"
        library = shlex.join([f"-I{ROOT / 'include'}", str(BUILD / "libhlslc.a"), "-lm"])
        self.run_line(f"{compiler} example.c {library} -o example")
        self.run_line("./example")

    def run_block(self, language: str, code: str) -> bool:
        if language == "c":
            self.run_c(code)
        elif language == "cmake":
            self.write("CMakeLists.txt", PROJECT.format(build=BUILD, root=ROOT) + code)
            self.run_line("cmake -B build")
            self.run_line("cmake --build build")
        elif language in ("make", "ninja"):
            self.write("rules", code)
            self.run_line(f"{language} -f rules")
        elif language == "sh" and code.startswith("hlslc"):
            self.assertEqual(self.run_line(shlex.join(["sh", "-ec", code])).stderr.count("warn"), 0)
        else:
            return False
        return True

    def check_page(self, name: str) -> None:
        count = 0
        for file_name, language, code in BLOCK.findall((ROOT / "docs" / name).read_text()):
            if file_name:
                self.write(file_name, code)
            else:
                count += self.run_block(language, code)
        self.assertGreater(count, 0)

    def test_command_line(self) -> None:
        self.check_page("command-line.md")

    def test_library(self) -> None:
        self.check_page("library.md")

    def test_reflection(self) -> None:
        self.check_page("reflection.md")

    def test_migrating(self) -> None:
        self.check_page("migrating.md")

    def test_build_integration(self) -> None:
        self.check_page("build-integration.md")


class Pages(Workspace):
    def test_option_pages_are_up_to_date(self) -> None:
        generator = ROOT / "tools" / "generate_option_pages.py"
        self.run_line(shlex.join([sys.executable, str(generator), "--check", str(BUILD)]))

    def test_links_lead_somewhere(self) -> None:
        for page in PAGES:
            prose = re.sub(r"`+[^`]*`+", "", page.read_text())
            for target in re.findall(r"\]\((?!\w+:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
