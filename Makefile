PYTHON ?= python3
PORT ?= 8000
VENV := .venv
INSTALL := -r requirements.txt
ifdef NEWEST  # a second environment, with the newest releases in place of the pins
VENV := .venv/newest
INSTALL := --upgrade --upgrade-strategy eager --editable ".[book,teach,dev]"
endif
BIN := $(VENV)/bin
READY := $(VENV)/.ready

.PHONY: book test serve lab slides pdf outputs lint test-site test-nbgrader faults bench pins clean

book: $(READY)  ## run the chapters and build the site in _build/html
	$(BIN)/jupyter-book build . --warningiserror

test: $(READY)  ## unit tests, derivations, doctests and the notebooks' stored outputs
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadscope

serve: book  ## read the site at http://127.0.0.1:8000
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

lab: $(READY)  ## open the notebooks in JupyterLab
	$(BIN)/jupyter-lab book

slides: book  ## a deck for each chapter, in _build/slides
	$(BIN)/python -m tools.editions.slides

pdf: book  ## the book as _build/pdf/book.pdf; needs Chromium
	$(BIN)/python -m tools.editions.pdf

outputs: $(READY)  ## store the notebooks' outputs again; NOTEBOOKS=... picks some
	$(BIN)/python tools/refresh_outputs.py $(NOTEBOOKS)

lint: $(READY)  ## ruff on everything, mypy on the source
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy

test-site: slides pdf  ## operate the site and the slides in Chromium, and read the PDF
	$(BIN)/python -m pytest tests/site -n 2

# In an environment of its own, since it would add its menus to a reader's JupyterLab.
test-nbgrader: $(READY)  ## put an exported homework through nbgrader
	$(PYTHON) -m venv .venv/nbgrader
	.venv/nbgrader/bin/python -m pip install --quiet nbgrader==0.9.6 --editable .
	$(BIN)/python -m pytest tests/nbgrader

faults: $(READY)  ## plant the classic mistakes, and then a sample of mutants
	$(BIN)/python -m pip install --quiet --editable ".[mutation]"
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tools.faults.classics
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tools.faults.mutation

bench: .venv/bench/.ready  ## time everything beside its peers; PARTS=... picks some
	.venv/bench/bin/python benchmarks $(PARTS)

.venv/bench/.ready: pyproject.toml
	$(PYTHON) -m venv .venv/bench
	.venv/bench/bin/python -m pip install --quiet --editable ".[bench,book,teach,dev]"
	.venv/bench/bin/python -m pip install --quiet --no-deps adelie
	touch $@

pins: $(READY)  ## move requirements.txt to the newest releases
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra book --extra teach --extra dev \
		--universal --python-version 3.11 --no-annotate --no-header --quiet > .venv/pins.txt
	{ head -n 2 requirements.txt; cat .venv/pins.txt; } > .venv/requirements.txt
	mv .venv/requirements.txt requirements.txt

clean:  ## remove the built site
	rm -rf _build

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet $(INSTALL)
	touch $@
