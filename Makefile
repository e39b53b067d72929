# Shortcuts that also install what they need. The build itself is CMake's.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=

BUILD_PACKAGES = gcc libc6-dev cmake musl-tools
TEST_PACKAGES = python3 libcmocka-dev libvulkan-dev mesa-vulkan-drivers spirv-tools spirv-cross \
                locales g++ ninja-build libpng-dev

MAKEFLAGS += --no-print-directory
.PHONY: all demo test configure-tests bench lint clean

all:
	@tools/install-packages $(BUILD_PACKAGES)
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)
	cmake --build $(BUILD) -j $(JOBS) --target hlslc hlslc-glslang hlslc-glslc

demo: all
	@cat examples/demo.hlsl
	$(BUILD)/hlslc -T ps_6_0 --dump-tree examples/demo.hlsl -Fo $(BUILD)/demo.spv -Fc -

configure-tests:
	@tools/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)
	cmake -S . -B $(BUILD) -DHLSLC_BUILD_TESTS=ON -DCMAKE_EXPORT_COMPILE_COMMANDS=ON $(CMAKE_FLAGS)

# CTest hides the output of what passes, where the shader tests say what they had to skip.
test: configure-tests
	cmake --build $(BUILD) -j $(JOBS)
	ctest --test-dir $(BUILD) -j $(JOBS) --output-on-failure --no-tests=error
	@grep -A1 --no-group-separator '^skipped: ' $(BUILD)/Testing/Temporary/LastTest.log || true

bench: configure-tests
	cmake --build $(BUILD) -j $(JOBS) --target hlslc hlslc-glslang hlslc-glslc hlslc_shared measure
	python3 -B bench/run.py --bin $(BUILD) $(ARGS)

lint: configure-tests
	tools/lint $(BUILD)

clean:
	rm -rf $(BUILD)
