"""--batch and --watch."""

import os
import pty
import queue
import shlex
import subprocess
import threading

from workspace import BROKEN, ENVIRONMENT, PIXEL, Workspace


class Batch(Workspace):
    def test_permutations_equal_single_runs(self) -> None:
        self.write("jobs", "-D MODE={2,3,4} -DX={a,b} a.hlsl -Fo out-{MODE}{X}.spv\n")
        for threads in (1, 5):
            self.run_line(f"hlslc --batch jobs -j {threads} -T ps_6_0 -Zi")
            self.assertEqual(len(self.names("out-*")), 6)
            for name in self.names("out-*"):
                single = f"hlslc -T ps_6_0 -Zi -D MODE={name[4]} -DX={name[5]} a.hlsl"
                self.assertEqual(self.read(name), self.module(single))
                (self.folder / name).unlink()

    def test_lists_nest(self) -> None:
        self.write("v.hlsl", "V")
        self.write("jobs", "-P -Fi - v.hlsl -D V={f(1,2),{3,4}}\n")
        self.assertRegex(self.run_line("hlslc --batch jobs").stdout, r"(?s)f\(1,2\).*\n\{3,4\}")

    def test_comments_continuations_and_quotes(self) -> None:
        text = "# jobs\r\n\r\nhlslc -T ps_6_0 \\\r\n  a.hlsl -Fo 'b c.spv' # one\r\n-bogus"
        self.assertIn("-:5: error: unknown", self.run_line("hlslc --batch -", 1, text).stderr)
        self.assertEqual(self.names("*.spv"), ["b c.spv"])

    def test_a_failure_leaves_the_rest_to_finish_in_order(self) -> None:
        self.write("jobs", "broken.hlsl -DN={1,2,3,4,5,6} -Fo b{N}.spv\na.hlsl -Fo a.spv\n")
        log = self.run_line("hlslc --batch jobs -T ps_6_0 -j 4", 5).stderr
        one = self.run_line("hlslc -T ps_6_0 broken.hlsl", 5).stderr
        each = [f"jobs:1: compiling broken.hlsl with N={n}:\n{one}" for n in range(1, 7)]
        self.assertEqual(log, "".join(each) + "hlslc: error: 6 of 7 jobs failed\n")
        self.assertEqual(self.names("*.spv"), ["a.spv"])

    def test_threads_share_headers(self) -> None:
        self.write("b.hlsl", "".join(f'#include "h{n}.h"\n' for n in range(50)) + PIXEL)
        for n in range(50):
            self.write(f"h{n}.h", f"#if MODE > {n}\nfloat f{n}() {{ return {n}; }}\n#endif\n")
        modes = ",".join(map(str, range(64)))
        self.write("jobs", f"-T ps_6_0 b.hlsl -DMODE={{{modes}}} -Fo {{MODE}}.spv")
        self.run_line("hlslc --batch jobs -j 8")
        self.assertEqual(self.read("33.spv"), self.module("hlslc -T ps_6_0 b.hlsl -DMODE=33"))

    def test_bad_batches_write_nothing(self) -> None:
        (self.folder / "here").symlink_to(".")
        for text, message in (
            ("a.hlsl -Fo x.spv\na.hlsl -Fo here/./x.spv", "jobs:1 and jobs:2"),
            ("a.hlsl -DA={1,2} -Fo x.spv", "jobs:1 with A=1 and jobs:1 with A=2"),
            ("a.hlsl -DA={1,2} -Fo {B}.spv", "no -D defines"),
            ("a.hlsl" + " -DA={1,2,3,4}" * 40, "limit of 65536"),
            ("a.hlsl --batch other", "cannot start another"),
            ("- -Fo x.spv", "standard input"),
            ("a\0.hlsl", "zero byte"),
        ):
            self.write("jobs", text)
            self.assert_refused("hlslc --batch jobs -T ps_6_0", message)
            self.assertEqual(self.names("*.spv"), [])

    def test_progress_shows_only_on_a_terminal(self) -> None:
        self.write("jobs", "-T ps_6_0 a.hlsl -DMODE={1,2} -Fo {MODE}.spv")
        self.assertEqual(self.run_line("hlslc --batch jobs").stderr, "")
        screen, terminal = pty.openpty()
        command = ["hlslc", "--batch", "jobs"]
        subprocess.run(command, cwd=self.folder, env=ENVIRONMENT, stderr=terminal, check=True)
        os.close(terminal)
        with os.fdopen(screen, "rb", buffering=0) as shown:
            self.assertRegex(shown.read(4096), rb"\[#+ +\] 1/2")


class Watch(Workspace):
    def start(self, line: str) -> None:
        for path in self.folder.iterdir():
            os.utime(path, (1, 1))  # A file saved as the first round starts is compiled twice.
        process = subprocess.Popen(
            shlex.split(line), cwd=self.folder, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True
        )
        self.rounds: queue.Queue[str] = queue.Queue()

        def listen() -> None:
            with process:
                for message in process.stderr or ():
                    if message.endswith("watching\n"):
                        self.rounds.put(message)

        listener = threading.Thread(target=listen)
        listener.start()
        self.addCleanup(listener.join)
        self.addCleanup(process.terminate)

    def save(self, name: str, text: str) -> None:
        self.write("saving", text)
        os.utime(self.folder / "saving", (2, 2))
        (self.folder / "saving").replace(self.folder / name)

    def expect_round(self, ran: str, failing: int) -> None:
        self.assertRegex(self.rounds.get(timeout=60), f"ran {ran} jobs .* {failing} failing")

    def test_only_affected_jobs_run_again(self) -> None:
        self.write("mode.h", "#define MODE 2\n")
        self.write("b.hlsl", '#include "mode.h"\n' + PIXEL)
        self.write("jobs", "a.hlsl -Fo a.spv\nb.hlsl -Fo b.spv\n")
        self.start("hlslc --batch jobs --watch -T ps_6_0")
        self.expect_round("2 of 2", 0)
        self.save("mode.h", "#define MODE 3\n")
        self.expect_round("1 of 2", 0)
        self.assertEqual(self.read("b.spv"), self.module("hlslc -T ps_6_0 a.hlsl -DMODE=3"))
        self.save("jobs", "a.hlsl -DMODE={1,2,3} -Fo {MODE}.spv\n")
        self.expect_round("3 of 3", 0)

    def test_a_failing_job_recovers(self) -> None:
        self.start("hlslc --watch -T ps_6_0 a.hlsl -Fo a.spv")
        self.expect_round("1 of 1", 0)
        good = self.read("a.spv")
        self.save("a.hlsl", BROKEN)
        self.expect_round("1 of 1", 1)
        self.assertEqual(self.read("a.spv"), good)
        self.save("a.hlsl", '#include "new.h"\n')
        self.expect_round("1 of 1", 1)
        self.save("new.h", PIXEL)
        self.expect_round("1 of 1", 0)
