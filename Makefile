PYTHON ?= python3
BIN := .venv/bin

.PHONY: study test test-slow lint notebooks bench audit ladder champion sample

study: .venv/core.installed
	@$(BIN)/banquete study $(ARGS)

# The engine's own tests run with bounds checks, which compiled code otherwise lacks.
test: .venv/test.installed
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q tests/sims/engine
	$(BIN)/pytest -q -n 2 --dist loadfile --ignore tests/sims/engine

test-slow: .venv/test.installed
	$(BIN)/pytest -q -n 2 -m slow

lint: .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: .venv/notebooks.installed
	PATH="$(CURDIR)/$(BIN):$$PATH" JUPYTER_PREFER_ENV_PATH=1 $(BIN)/jupyter lab notebooks $(ARGS)

bench: .venv/bench.installed
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/decisions.py

audit: .venv/core.installed
	$(BIN)/python benchmarks/audit.py $(ARGS)

ladder: .venv/core.installed
	$(BIN)/python benchmarks/ladder.py

champion: .venv/core.installed
	for rules in banquete published; do for job in "4 1000000" "3 500000" "2 500000"; do set -- $$job; \
	  $(BIN)/banquete tune balanced --rules $$rules --seats $$1 --games $$2 --out runs/champion.toml || exit; \
	done; done
	cp runs/champion.toml sims/players/styles/champion.toml

sample: .venv/core.installed
	$(BIN)/banquete study --depth full --games 40000 --out runs/sample
	cp runs/sample/report.pdf docs/sample-report.pdf
	$(BIN)/python -c "import banquete as bq; bq.seats('runs/sample').plot('seat_win_share').savefig('docs/seats.png', dpi=150)"

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	@touch $@
