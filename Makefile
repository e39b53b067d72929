# Shortcuts that also install what they need. The build itself is CMake's.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=

BUILD_PACKAGES = gcc libc6-dev cmake musl-tools
TEST_PACKAGES = python3 libcmocka-dev libvulkan-dev mesa-vulkan-drivers spirv-tools spirv-cross \
                locales g++ ninja-build libpng-dev libcjson-dev

MAKEFLAGS += --no-print-directory
.PHONY: all demo test test-programs lint clean

all:
	@tools/install-packages $(BUILD_PACKAGES)
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target hlslc hlslc-glslang hlslc-glslc

demo: all
	@cat examples/demo.hlsl
	$(BUILD)/hlslc -T ps_6_0 --dump-tree examples/demo.hlsl -Fo $(BUILD)/demo.spv -Fc -

test-programs:
	@tools/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	cmake -S . -B $(BUILD) -DHLSLC_BUILD_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS)

# CTest hides the output of what passes, where the shader tests say what they had to skip.
test: test-programs
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error
	@grep -A1 --no-group-separator '^skipped: ' $(BUILD)/Testing/Temporary/LastTest.log || true

lint:
	tools/lint $(BUILD)

clean:
	rm -rf $(BUILD)
