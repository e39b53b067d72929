"""Compilers as libraries, called warm through ctypes with the main file in memory.

A timing covers the compilation and the freeing of its result. It includes about a microsecond of
ctypes' own, which counts against the fastest library most.
"""

import ctypes
import time
import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, byref, c_char_p, c_int, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

from programs import Measurement
from workload import Shader

Call = Callable[[], bool]  # Compiles once, and says whether that succeeded.


def function(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:  # noqa: ANN401
    return CFUNCTYPE(result, *arguments)((name, library))


def record(*fields: Any) -> Any:  # noqa: ANN401
    """A C struct whose fields are given in order."""
    members = [(f"field{index}", kind) for index, kind in enumerate(fields)]
    return type("Record", (ctypes.Structure,), {"_fields_": members})


class Library(ABC):
    def __init__(self, path: Path) -> None:
        self.library = ctypes.CDLL(str(path))

    @abstractmethod
    def prepare(self, shader: Shader) -> Call | None: ...

    def measure(self, shader: Shader, runs: int) -> Measurement | None:
        call = self.prepare(shader)
        if not call or not call():
            return None
        times = []
        for _ in range(runs):
            start = time.perf_counter()
            call()
            times.append(time.perf_counter() - start)
        return Measurement(min(times))


class Hlslc(Library):
    STAGES = ("", "vs", "hs", "ds", "gs", "ps", "cs")
    OPTION_STAGE, OPTION_SHADER_MODEL, OPTION_VULKAN_VERSION = 0, 1, 2
    OPTION_ENTRY_POINT, OPTION_INCLUDE_FOLDER = 0, 3

    def __init__(self, path: Path, dialect: int) -> None:
        super().__init__(path)
        self.dialect = dialect

    def options(self, shader: Shader) -> c_void_p:
        library = self.library
        create = function(library, "hlslc_options_create", c_void_p, c_int, c_void_p)
        options = c_void_p(create(self.dialect, None))
        library.hlslc_options_set(options, self.OPTION_STAGE, self.STAGES.index(shader.stage))
        library.hlslc_options_set(options, self.OPTION_SHADER_MODEL, int(shader.profile[3:]))
        library.hlslc_options_set(options, self.OPTION_VULKAN_VERSION, 11)
        library.hlslc_options_set_text(options, self.OPTION_ENTRY_POINT, shader.entry.encode())
        for folder in shader.folders:
            library.hlslc_options_set_text(options, self.OPTION_INCLUDE_FOLDER, folder.encode())
        for name, value in shader.definitions():
            library.hlslc_options_define(options, name, value)
        return options

    def prepare(self, shader: Shader) -> Call | None:
        if shader.stage not in self.STAGES:
            return None
        signature = c_void_p, c_void_p, c_char_p, c_char_p, c_size_t
        compile_source = function(self.library, "hlslc_compile", *signature)
        status = function(self.library, "hlslc_result_status", c_int, c_void_p)
        destroy = function(self.library, "hlslc_result_destroy", None, c_void_p)
        source = shader.path.read_bytes()
        arguments = self.options(shader), bytes(shader.path), source, len(source)

        def call() -> bool:
            result = compile_source(*arguments)
            succeeded: bool = status(result) == 0
            destroy(result)
            return succeeded

        return call


class Shaderc(Library):
    """At -O. Its included files come from memory."""

    STAGES = ("vs", "ps", "cs", "gs", "hs", "ds")
    LANGUAGE_HLSL, LEVEL_PERFORMANCE, VULKAN_1_1 = 1, 2, 1 << 22 | 1 << 12
    Included = record(c_char_p, c_size_t, c_char_p, c_size_t, c_void_p)
    Resolver = CFUNCTYPE(c_void_p, c_void_p, c_char_p, c_int, c_char_p, c_size_t)
    Releaser = CFUNCTYPE(None, c_void_p, c_void_p)

    def options(self, shader: Shader) -> c_void_p:
        @cache
        def find(name: bytes, includer: bytes) -> Any:  # noqa: ANN401
            folders = Path(includer.decode()).parent, shader.path.parent, *map(Path, shader.folders)
            for folder in folders:
                if (path := Path(folder, name.decode())).is_file():
                    text = path.read_bytes()
                    return self.Included(bytes(path), len(bytes(path)), text, len(text))
            return self.Included(b"", 0, b"", 0)

        library = self.library
        self.callbacks = (
            self.Resolver(
                lambda _, name, __, includer, ___: ctypes.addressof(find(name, includer))
            ),
            self.Releaser(lambda *_: None),
        )
        options = c_void_p(function(library, "shaderc_compile_options_initialize", c_void_p)())
        library.shaderc_compile_options_set_source_language(options, self.LANGUAGE_HLSL)
        library.shaderc_compile_options_set_optimization_level(options, self.LEVEL_PERFORMANCE)
        library.shaderc_compile_options_set_target_env(options, 0, self.VULKAN_1_1)
        library.shaderc_compile_options_set_auto_bind_uniforms(options, 1)
        library.shaderc_compile_options_set_include_callbacks(options, *self.callbacks, None)
        for name, value in shader.definitions():
            definition = name, c_size_t(len(name)), value, c_size_t(len(value))
            library.shaderc_compile_options_add_macro_definition(options, *definition)
        return options

    def prepare(self, shader: Shader) -> Call | None:
        if shader.stage not in self.STAGES:
            return None
        library = self.library
        signature = c_void_p, c_void_p, c_char_p, c_size_t, c_int, c_char_p, c_char_p, c_void_p
        compile_source = function(library, "shaderc_compile_into_spv", *signature)
        compiler = function(library, "shaderc_compiler_initialize", c_void_p)()
        source = shader.path.read_bytes()
        names = bytes(shader.path), shader.entry.encode()
        arguments = source, len(source), self.STAGES.index(shader.stage), *names
        options = self.options(shader)

        def call() -> bool:
            result = c_void_p(compile_source(compiler, *arguments, options))
            succeeded: bool = library.shaderc_result_get_compilation_status(result) == 0
            library.shaderc_result_release(result)
            return succeeded

        return call


class Dxc(Library):
    COMPILER = "73e22d93-e6ce-47f3-b5bf-f0664f39c1b0", "228b4687-5a6a-4730-900c-9702b2203f54"
    UTILITIES = "6245d6af-66e0-48fd-80b4-4d271796748c", "4605c4cb-2019-492a-ada4-65f20bb7d67f"
    RESULT = uuid.UUID("58346cda-dde7-4497-9461-6f87af5e0659").bytes_le
    RELEASE, COMPILE, GET_STATUS, CREATE_INCLUDE_HANDLER = 2, 3, 3, 9  # Places in COM's tables.
    UTF_8 = 65001

    def create(self, identifiers: tuple[str, str]) -> c_void_p:
        instance = c_void_p()
        guids = (uuid.UUID(each).bytes_le for each in identifiers)
        self.library.DxcCreateInstance(*guids, byref(instance))
        return instance

    @staticmethod
    def invoke(instance: c_void_p, method: int, *arguments: object) -> None:
        table = ctypes.cast(instance, POINTER(POINTER(c_void_p)))[0]
        CFUNCTYPE(c_int)(table[method])(instance, *arguments)

    def prepare(self, shader: Shader) -> Call | None:
        compiler, includer = self.create(self.COMPILER), c_void_p()
        self.invoke(self.create(self.UTILITIES), self.CREATE_INCLUDE_HANDLER, byref(includer))
        text = shader.path.read_bytes()
        source = record(c_char_p, c_size_t, c_int)(text, len(text), self.UTF_8)
        options = shader.dxc_options()
        arguments = byref(source), (ctypes.c_wchar_p * len(options))(*options), len(options)

        def call() -> bool:
            result, status = c_void_p(), c_int(-1)
            self.invoke(compiler, self.COMPILE, *arguments, includer, self.RESULT, byref(result))
            if result:
                self.invoke(result, self.GET_STATUS, byref(status))
                self.invoke(result, self.RELEASE)
            return status.value == 0

        return call


class Svsl(Library):
    """Version 0.1, at its default optimisation level, on single files with no macros given."""

    STAGES = ("vs", "ps", "cs")
    Source = record(c_char_p, c_int, c_char_p)
    Options = record(c_void_p, c_int, c_void_p, c_void_p, *[c_char_p] * 3, c_int, c_int * 4)
    Result = record(ctypes.c_bool, c_int, c_int, c_int, c_void_p, c_int)

    def prepare(self, shader: Shader) -> Call | None:
        if shader.stage not in self.STAGES or shader.macros:
            return None
        compile_source = function(self.library, "svsl_compile", c_void_p, c_void_p, c_void_p)
        free = function(self.library, "svsl_result_free", None, c_void_p)
        text = shader.path.read_bytes()
        source = byref(self.Source(text, len(text), bytes(shader.path)))
        entries = (shader.entry.encode() if each == shader.stage else b"_" for each in self.STAGES)
        options = byref(self.Options(None, 0, None, None, *entries, 1))

        def call() -> bool:
            result = compile_source(source, options)
            stage_count: int = self.Result.from_address(result).field5
            free(result)
            return stage_count == 1

        return call
