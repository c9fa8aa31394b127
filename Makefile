PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Without bytecode, each process that a test starts would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint installs bench

run: $(VENV)/.play
	@MALLOC_ARENA_MAX=1 $(BIN)/cometfall

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

installs: $(VENV)/.dev
	$(BIN)/python -m tests.installs

bench: $(VENV)/.bench
	@$(BIN)/python -m benchmarks
	@$(BIN)/python -m benchmarks.log
	@$(BIN)/python -m benchmarks.files

# One stamp for each extra, so that installing happens once and again when the pins change.
$(VENV)/.play $(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cometfall needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@
