# Each target sets up what it needs in .venv. ARGS passes options on: make run ARGS=--lan

PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: run test journeys check floor bench screenshots

run: .venv/has-product
	$(BIN)/tableside serve $(ARGS)

# Each worker runs a server and a browser of its own, so more than four only get in the way.
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=worksteal

test: .venv/has-test
	$(PYTEST) -m 'not journey' $(ARGS)

journeys: .venv/has-test
	$(PYTEST) -m journey $(ARGS)

check: export TABLESIDE_DATA := .venv/data
check: .venv/has-test .venv/has-checks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint --check
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

# Our styles, scripts and markup, and the htmx that we serve, against the oldest browsers. It needs Node.
floor: .venv/has-product .ci/floor/node_modules
	node --test .ci/floor/check.test.js
	@node .ci/floor/check.js $$(find static templates -name '*.css' -o -name '*.js' -o -name '*.html') \
		.venv/lib/*/site-packages/django_htmx/static/django_htmx/htmx-4.js

.ci/floor/node_modules: .ci/floor/package.json
	npm install --prefix .ci/floor --no-package-lock --ignore-scripts --no-audit --no-fund
	@touch $@

.venv/has-pip:
	$(if $(PYTHON),,$(error Tableside needs Python 3.11 or later. Name yours: make PYTHON=/path/to/python))
	$(PYTHON) -m venv .venv
	@touch $@

.venv/has-product: pyproject.toml constraints.txt .venv/has-pip
	$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml constraints.txt .venv/has-pip
	$(INSTALL) '.[$*]'
	@touch $@

bench: .venv/has-test
	$(BIN)/python -m bench $(ARGS)

screenshots: .venv/has-test
	$(BIN)/python docs/screenshots.py
