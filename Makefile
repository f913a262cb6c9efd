# Needs only Python 3.11 or newer, and make; lint also needs npm. Pass flags with ARGS="...".
PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --frozen --inexact --compile-bytecode --quiet
APT := apt() { $$([ "$$(id -u)" = 0 ] || echo sudo) apt-get -qq "$$@"; }; command -v apt-get >/dev/null && apt update && apt install -y
PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
SEED ?= 1
COUNT ?= 200

.PHONY: run test lint test-cluster test-kill mutants bench screenshots dev browser other-browsers

run: $(BIN)/uv
	@$(SYNC) --no-dev
	@exec $(BIN)/tabletop serve $(ARGS)

test: browser other-browsers
	$(BIN)/pytest $(PARALLEL) $(ARGS)

lint: dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	data=$$(mktemp -d) && trap 'rm -rf "$$data"' EXIT && export TABLETOP_DATA_DIR="$$data" && \
		$(BIN)/mypy && $(BIN)/python manage.py makemigrations --check --dry-run

test-cluster: dev
	$(BIN)/python -m tests.support.cluster $(PARALLEL) $(ARGS)

test-kill: dev
	KILL_ROUNDS=50 $(BIN)/pytest tests/server/test_sigkill.py $(ARGS)

mutants: $(BIN)/uv
	@$(SYNC) --group mutants
	@PYTHONHASHSEED=0 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.mutants --seed $(SEED) --count $(COUNT)

bench: browser
	@$(BIN)/python -m benchmarks $(ARGS)

screenshots: browser
	$(BIN)/python -m tests.support.screenshots

dev: $(BIN)/uv
	@$(SYNC)

node_modules: package-lock.json
	@command -v npm >/dev/null || { echo "make lint needs Node.js and npm, to check the scripts." >&2; exit 1; }
	npm ci --silent

# The Chromium on PATH, else Debian's package, else Playwright's own build.
browser: dev
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || \
		command -v google-chrome >/dev/null || \
		{ $(APT) chromium; } >&2 || \
		$(BIN)/playwright install chromium >&2

other-browsers:
	@{ command -v firefox-esr && command -v WebKitWebDriver && command -v Xvfb; } >/dev/null || \
		{ $(APT) firefox-esr webkit2gtk-driver xvfb; } >&2 || \
		echo "The tests in Firefox and WebKit will fail: they need Debian's firefox-esr, webkit2gtk-driver and xvfb." >&2

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tabletop needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
