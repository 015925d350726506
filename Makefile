PYTHON ?= python3
BIN := .venv/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))

.PHONY: study test test-engine test-others test-slow lint notebooks bench audit ladder champion expert sample

study: .venv/core.installed
	@$(BIN)/banquete study $(ARGS)

# The two parts run side by side, since each starts by compiling on one core.
test: .venv/test.installed
	@$(MAKE) --no-print-directory -j2 test-engine test-others

# The engine's own tests run with bounds checks, which compiled code otherwise lacks.
test-engine: .venv/test.installed
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q tests/sims/engine

test-others: .venv/test.installed
	$(BIN)/pytest -q -n 2 --dist loadgroup --ignore tests/sims/engine

test-slow: .venv/test.installed
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q -m slow tests/sims/engine
	$(BIN)/pytest -q -n 2 --dist loadgroup -m slow --ignore tests/sims/engine

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: .venv/notebooks.installed
	PATH="$(CURDIR)/$(BIN):$$PATH" JUPYTER_PREFER_ENV_PATH=1 $(BIN)/jupyter lab notebooks $(ARGS)

bench: .venv/bench.installed
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/former.py
	$(BIN)/python benchmarks/decisions.py
	$(BIN)/python benchmarks/vectorised.py
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/waits.py

audit: .venv/test.installed
	$(BIN)/python benchmarks/audit.py $(ARGS)
	$(if $(ARGS),,$(BIN)/python benchmarks/causes.py)
	$(if $(ARGS),,$(BIN)/pytest -q benchmarks/properties.py)

ladder: .venv/core.installed
	$(BIN)/python benchmarks/ladder.py
	$(BIN)/python benchmarks/expert.py
	$(BIN)/python benchmarks/reference.py
	$(BIN)/python benchmarks/challenge.py

champion: .venv/core.installed
	for rules in banquete published; do for job in "4 1000000" "3 500000" "2 500000"; do set -- $$job; \
	  $(BIN)/banquete tune balanced --rules $$rules --seats $$1 --games $$2 --out runs/champion.toml || exit; \
	done; done
	$(BIN)/banquete tune runs/champion.toml --against runs/champion.toml --rules published --seats 4 --games 800000 --out runs/champion.toml
	cp runs/champion.toml sims/players/styles/champion.toml

expert: .venv/core.installed
	mkdir -p runs && git show 8a9b876:sims/players/styles/expert.npz >runs/8a9b876.npz
	for rules in banquete published; do \
	  $(BIN)/banquete train runs/8a9b876.npz --rules $$rules --seats 2,3,4 --broad --games 560000 --out runs/expert.npz || exit; \
	done
	cp runs/expert.npz sims/players/styles/expert.npz

sample: .venv/sample.installed
	$(BIN)/banquete study --out runs/sample
	$(BIN)/banquete prototype --out runs/sample-prototype
	$(BIN)/python docs/renew_sample.py runs/sample/report.pdf runs/sample-prototype/prototype.pdf notebooks/*.ipynb

# A .venv that is half made, or made by an old Python, is made again.
.venv/ready:
	@$(PYTHON) -c '$(NEW_ENOUGH)' || { echo "Banquete needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) -V 2>&1)." \
	  "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	@$(BIN)/python -c 'import pip; $(NEW_ENOUGH)' 2>/dev/null || $(PYTHON) -m venv --clear .venv
	@touch $@

.venv/core.installed: pyproject.toml | .venv/ready
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/%.installed: pyproject.toml | .venv/ready
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
