PYTHON ?= python3
DEMO := .venv-demo
DEV := .venv

.PHONY: demo test lint wheel wheel-without-basque

demo: $(DEMO)/ready
	@$(DEMO)/bin/ppattach attach -l es -t "Veo al gato con un telescopio."
	@$(DEMO)/bin/ppattach attach -l en -t "She ate pizza with a fork. She ate pizza with anchovies."
	@$(DEMO)/bin/ppattach attach -l eu -t "Lehendakaria ministroekin bildu zen."

test: $(DEV)/ready
	$(DEV)/bin/pytest -q

lint: $(DEV)/ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

wheel: $(DEV)/ready
	$(DEV)/bin/python -m build --wheel

# For commercial use: all that was trained on Basque is left out, with its licence.
wheel-without-basque: $(DEV)/ready
	rm -rf build/without-basque && mkdir -p build/without-basque
	cp -R src README.md LICENSE build/without-basque
	cd build/without-basque/src/ppattach/languages && rm -rf eu/pack eu/large marker-after
	sed -e 's/ AND CC-BY-NC-SA-4.0//' -e 's/ The Basque pack is for non-commercial use.//' \
		pyproject.toml > build/without-basque/pyproject.toml
	$(DEV)/bin/python -m build --wheel --outdir dist/without-basque build/without-basque

$(DEMO)/ready: pyproject.toml
	$(PYTHON) -m venv $(DEMO)
	$(DEMO)/bin/pip install --quiet --editable .
	touch $@

$(DEV)/ready: pyproject.toml
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/pip install --quiet --editable '.[dev]' torch==2.13.0
	touch $@
