"""Builds hlslc as its users do, in folders outside the checkout, and uses what comes out."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSUMER = ROOT / "packaging" / "consumer"
SCRATCH = Path(tempfile.mkdtemp(prefix="hlslc-packaging-"))
BUILD = SCRATCH / "build"
PREFIX = SCRATCH / "moved prefix"
PROGRAMS = ("hlslc", "hlslc-glslang", "hlslc-glslc")
TINT = ("-T", "ps_6_0", "-I", "shared headers", "shaders/tint.ps.hlsl")


def run(*command: str | Path, cwd: Path = SCRATCH, **environment: str) -> str:
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if done.returncode:
        raise AssertionError(f"{shlex.join(map(str, command))} failed:\n{done.stdout}")
    return done.stdout


def configure_and_build(source: Path, build: Path, *options: str) -> str:
    run("cmake", "-S", source, "-B", build, "-G", "Ninja", *options)
    return run("cmake", "--build", build)


def compiled_shaders(log: str) -> set[str]:
    return set(re.findall(r"Compiling shader (\S+)", log))


def setUpModule() -> None:
    unittest.addModuleCleanup(shutil.rmtree, SCRATCH)
    configure_and_build(ROOT, BUILD, "-DCMAKE_INSTALL_LIBDIR=lib")
    run("cmake", "--install", BUILD, "--strip", "--prefix", SCRATCH / "prefix")
    (SCRATCH / "prefix").rename(PREFIX)


class Consumers(unittest.TestCase):
    def check_project(self, name: str, *options: str) -> None:
        project = SCRATCH / name
        build = project / "the build"
        shutil.copytree(CONSUMER, project)
        log = configure_and_build(project, build, *options)
        self.assertEqual(compiled_shaders(log), {"tint.ps", "tint.ps.dark", "place.vs"})
        self.assertTrue((build / "shaders" / "place.vs.json").exists())
        run(build / "consumer", cwd=project)
        self.assertIn("no work to do", run("cmake", "--build", build))

        time.sleep(0.05)  # The times of files advance in ticks.
        (project / "shared headers" / "tint.hlsli").write_text("static const float4 tint = 3;\n")
        log = run("cmake", "--build", build)
        self.assertEqual(compiled_shaders(log), {"tint.ps", "tint.ps.dark"})
        run(build / "consumer", cwd=project)
        self.assertIn("no work to do", run("cmake", "--build", build))

    def test_find_package(self) -> None:
        self.check_project("installed user", f"-DCMAKE_PREFIX_PATH={PREFIX}")

    def test_fetch_content(self) -> None:
        repository = SCRATCH / "repository"
        git = ("git", f"--git-dir={repository}", f"--work-tree={ROOT}")
        run("git", "init", "-q", "--bare", "-b", "main", repository)
        run(*git, "add", "-A")
        run(*git, "-c", "user.name=test", "-c", "user.email=test@invalid", "commit", "-qm", "Test")
        self.check_project("fetching user", f"-DHLSLC_REPOSITORY={repository.as_uri()}")

    def test_pkg_config_and_shared_library(self) -> None:
        search = str(PREFIX / "lib" / "pkgconfig")
        flags = run("pkg-config", "--cflags", "--libs", "hlslc", PKG_CONFIG_PATH=search)
        run("cc", ROOT / "examples" / "embed.c", *shlex.split(flags), "-o", "embed")
        self.assertIn("libhlslc.so.0", run("readelf", "-d", "embed"))
        self.assertIn("words", run(SCRATCH / "embed", LD_LIBRARY_PATH=str(PREFIX / "lib")))


class Installation(unittest.TestCase):
    def test_only_the_public_symbols_are_exported(self) -> None:
        header = (PREFIX / "include" / "hlslc" / "hlslc.h").read_text()
        declared = set(re.findall(r"^HLSLC_API [^(]*?(\w+)\(", header, re.MULTILINE))
        for flag, library in (("-g", "libhlslc.a"), ("-D", "libhlslc.so")):
            listing = run("nm", flag, "--defined-only", PREFIX / "lib" / library)
            self.assertEqual(set(re.findall(r"^\w+ \w (\S+)$", listing, re.MULTILINE)), declared)

    def test_the_library_is_under_a_megabyte(self) -> None:
        self.assertLess((PREFIX / "lib" / "libhlslc.so").stat().st_size, 1_000_000)

    def test_man_pages_have_no_warnings(self) -> None:
        for program in PROGRAMS:
            page = PREFIX / "share" / "man" / "man1" / f"{program}.1"
            self.assertEqual(run("groff", "-man", "-Tutf8", "-ww", "-z", page), "")

    def test_archives_hold_working_programs(self) -> None:
        run("cpack", "-G", "TGZ;DEB", cwd=BUILD)
        run("dpkg-deb", "-x", next(BUILD.glob("hlslc_*.deb")), "deb")
        (SCRATCH / "tar").mkdir()
        run("tar", "-xf", next(BUILD.glob("hlslc-*.tar.gz")), "-C", "tar", "--strip-components=1")
        for folder in (SCRATCH / "deb" / "usr", SCRATCH / "tar"):
            self.assertIn("OpEntryPoint", run(folder / "bin" / "hlslc", *TINT, cwd=CONSUMER))
            for program in PROGRAMS:
                self.assertIn(program, run(folder / "bin" / program, "--version"))


class Windows(unittest.TestCase):
    build = SCRATCH / "windows"

    @classmethod
    def setUpClass(cls) -> None:
        toolchain = f"-DCMAKE_TOOLCHAIN_FILE={ROOT / 'packaging' / 'mingw-w64.cmake'}"
        configure_and_build(ROOT, cls.build, toolchain, "-DHLSLC_WERROR=ON")
        cls.addClassCleanup(run, "wineserver", "-w", WINEPREFIX=str(SCRATCH / "wine"))

    def wine(self, *command: str | Path, cwd: Path) -> str:
        return run(
            "wine",
            *command,
            cwd=cwd,
            WINEPREFIX=str(SCRATCH / "wine"),
            LC_ALL="C.UTF-8",
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml=",
        )

    def test_a_batch_gives_the_same_bytes_as_on_linux(self) -> None:
        project = SCRATCH / "windows user"
        shutil.copytree(CONSUMER, project)
        (project / "jobs.txt").write_text(shlex.join(TINT) + " -D DARK={1,2} -Fo é{DARK}.spv\r\n")
        run(BUILD / "hlslc", *TINT, "-DDARK", "-Fo", "linux.spv", cwd=project)
        self.wine(self.build / "hlslc.exe", "--batch", "jobs.txt", "-j2", cwd=project)
        for name in ("é1.spv", "é2.spv"):
            self.assertEqual((project / name).read_bytes(), (project / "linux.spv").read_bytes())

    def test_a_program_links_with_the_dll(self) -> None:
        compiler = ("x86_64-w64-mingw32-gcc", f"-I{ROOT / 'include'}", "-o", "embed.exe")
        run(*compiler, ROOT / "examples" / "embed.c", "libhlslc.dll.a", cwd=self.build)
        self.assertIn("words", self.wine("embed.exe", cwd=self.build))
