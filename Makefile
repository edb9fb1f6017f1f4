# A short way to drive CMake, which builds everything. Pass it options in CMAKE_FLAGS.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
MAKEFLAGS += --no-print-directory

# Property tests draw the same cases at every run. Set another seed to try others.
export RAPID_SEED ?= 1

.PHONY: all configure demo play island quick test test-go test-c test-bindings soak fuzz bench package current-dist nuget unity unreal godot o3de engines install clean

all: configure
	@cmake --build $(BUILD) --parallel $(JOBS) --target netcode_library netcode_tool

configure:
	@for tool in "go:Go 1.26 or later" "$(firstword $(CC)):a C compiler" "$(firstword $(CXX)):a C++ compiler" \
			"cmake:CMake 3.16 or later"; do \
		command -v "$${tool%%:*}" >/dev/null || \
			{ echo "libnetcode needs $${tool#*:}, and '$${tool%%:*}' is not on the PATH." >&2; exit 1; }; \
	done
	@cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS) >/dev/null

demo: all
	@cmake --build $(BUILD) --parallel $(JOBS) --target arena_server arena_bots
	$(BUILD)/bin/arena_server | $(BUILD)/bin/arena_bots

# The page is at port 8470, or the next that is free, unless PORT names one.
play: all
	@cmake --build $(BUILD) --parallel $(JOBS) --target arena_server arena_guest
	@BUILD=$(BUILD) bindings/web/build
	@exec node $(BUILD)/web/arena/play.js $(if $(PORT),--port "$(PORT)")

# Without Box2D, the target only says that the sample is skipped.
island: all
	@cmake --build $(BUILD) --parallel $(JOBS) --target island
	@test ! -x $(BUILD)/bin/island || $(BUILD)/bin/island

# Every Go package's tests, without the slowest. Many tests only wait on a timer, so more run at once than there are cores.
# replication takes the longest, so it starts first.
quick:
	go test -short -parallel 16 ./replication ./...

test: test-go test-c test-bindings

# The simulator runs apart, with the library's invariants checked.
test-go: configure
	go test $$(go list ./... | grep -v '/internal/soak$$')
	go test -tags netcode_invariants ./replication/internal/soak

test-c: configure
	@cmake --build $(BUILD) --parallel $(JOBS)
	cd $(BUILD) && ctest --output-on-failure --parallel $(JOBS)

test-bindings: configure current-dist
	@cmake --build $(BUILD) --parallel $(JOBS)
	@BUILD=$(BUILD) bindings/check $(SUITES)

# The suites that download or compile an engine, which takes too long for `make test`.
engines:
	@$(MAKE) test-bindings SUITES="$(or $(SUITES),godot bindings/rust/macroquad bindings/rust/bevy o3de)"

# Plays simulated games, from the seed SEED on, until HOURS of game time have passed. See docs/simulator.md.
soak:
	cd replication/internal/soak && go test -tags netcode_invariants -timeout 0 -run TestSoak -soak.hours $(or $(HOURS),1) $(if $(SEED),-soak.seed $(SEED)) \
		$(if $(GAME),-soak.game $(GAME)) $(if $(SCRIPT),-soak.script $(SCRIPT)) $(if $(SHRINK),-soak.shrink $(SHRINK)) \
		$(if $(CHECK),-soak.check $(CHECK))

# Runs each fuzz target whose name matches TARGETS, for so many SECONDS, and JOBS of them at a time.
fuzz: configure
	@cmake --build $(BUILD) --parallel $(JOBS) --target fuzz_calls
	@BUILD=$(BUILD) JOBS=$(JOBS) ctest/fuzz/run $(or $(SECONDS),30) '$(TARGETS)'

bench: all
	@bench/run $(SUITES)

package:
	@BUILD=$(abspath $(BUILD)) packaging/build $(PLATFORMS)

current-dist:
	@BUILD=$(BUILD) packaging/set-aside-outdated

nuget: all current-dist
	@BUILD=$(abspath $(BUILD)) bindings/csharp/package

unity unreal godot o3de: all current-dist
	@BUILD=$(abspath $(BUILD)) $@/package

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

clean:
	rm -rf $(BUILD)
