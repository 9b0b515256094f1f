# Each target sets up what it needs in .venv. Only Python 3.11 or later has to be installed.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
COMPILED := $(VENV)/compiled
RELEASE := 125182b
RELEASED := $(VENV)/release
HAS_RELEASE := $(shell git rev-parse --quiet --verify "$(RELEASE)^{commit}" 2>/dev/null)
SOURCES := $(shell find src/fcbtool db -type f -not -path '*/__pycache__/*')
# Or each process that a test starts compiles all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-windows fuzz lint digests translations skills branches bench bench-lab bench-players clean

demo: export FCB_DB = $(VENV)/demo-catalog.db
demo: $(VENV)/.base
	$(BIN)/fcb card search dragon --limit 8
	$(BIN)/fcb deck validate ember-rush
	$(BIN)/fcb simulate --games 1000

test: lint
	$(BIN)/pytest --quiet --numprocesses auto --dist worksteal $(PYTEST)

# WINDOWS=compiled tries the compiled core.
test-windows:
	PYTHON=$(PYTHON) .ci/windows $(WINDOWS)

fuzz: $(VENV)/.fuzz
	$(BIN)/python -m tests.fuzz $(FUZZ)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

digests: $(VENV)/.dev
	$(BIN)/python -m tests.digests $(DIGESTS)

translations: $(VENV)/.dev
	$(BIN)/python -m tests.language

# After any change to how games go. The general skill is made by `python -m training.general`, and need not follow.
skills: $(VENV)/.dev $(COMPILED)/.built
	PYTHONPATH=$(COMPILED) $(BIN)/python -m training.starters

# After much change to the engine or the policies. It changes no result, only the compiled build's speed.
branches: $(VENV)/.dev
	$(BIN)/python compiling/count_branches.py

# Beside the first release, where the git history has it.
bench: $(VENV)/.bench $(COMPILED)/.built $(if $(HAS_RELEASE),$(RELEASED)/.built)
	$(BIN)/python -m benchmarks.speed --compiled $(COMPILED) $(if $(HAS_RELEASE),--release $(RELEASED)) $(BENCH)

bench-lab: $(VENV)/.base $(COMPILED)/.built
	PYTHONPATH=$(COMPILED) $(BIN)/python -m benchmarks.lab_checks $(BENCH)

bench-players: $(VENV)/.dev $(COMPILED)/.built
	PYTHONPATH=$(COMPILED) $(BIN)/python -m benchmarks.players $(BENCH)

clean:
	rm -rf $(VENV) build dist src/*.egg-info .mypy_cache .ruff_cache .pytest_cache .import_linter_cache .hypothesis

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# An editable install is pure Python, and follows the source without being made again.
$(VENV)/.base: pyproject.toml setup.py | $(BIN)/pip
	@echo "Installing into $(VENV) ..."
	$(PIP) install --no-compile --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml setup.py | $(BIN)/pip
	$(PIP) install --editable ".[dev,cluster]"
	@touch $(VENV)/.base $@

$(VENV)/.fuzz: pyproject.toml setup.py | $(BIN)/pip
	$(PIP) install --editable ".[fuzz]"
	@touch $(VENV)/.base $@

$(VENV)/.bench: pyproject.toml setup.py | $(BIN)/pip
	$(PIP) install --editable ".[bench]"
	@touch $(VENV)/.base $@

$(COMPILED)/.built: pyproject.toml setup.py $(wildcard compiling/*.py compiling/*.[ch] compiling/*.txt) $(SOURCES) | $(BIN)/pip
	@echo "Compiling into $(COMPILED) ..."
	rm -rf $(COMPILED)
	FCB_PURE=0 $(PIP) install --no-deps --target $(COMPILED) .
	@touch $@

$(RELEASED)/.built: | $(BIN)/pip
	@echo "Compiling $(RELEASE) into $(RELEASED) ..."
	rm -rf $(RELEASED) $(RELEASED)-source
	mkdir -p $(RELEASED)-source
	git archive $(RELEASE) | tar -x -C $(RELEASED)-source
	FCB_PURE=0 $(PIP) install --no-deps --target $(RELEASED) $(abspath $(RELEASED)-source)
	rm -rf $(RELEASED)-source
	@touch $@
