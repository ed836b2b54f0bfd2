# make serve   start the site and its judge, with the example problems
# make setup   install everything, the three challenges and a browser included
# make test    lint, check types and imports, and run the tests

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
CHALLENGES := webnav,hoops
DELEGATED := bash scripts/delegated.sh
export PATH := $(PATH):$(CURDIR)/.venv/programs/bin

.PHONY: serve setup test lint pins host browser test-programs

# The doctor builds the default runtime. Without a sandbox the site still serves, and judges predictions.
serve: .venv/serving
	@$(DELEGATED) $(BIN)/leitai doctor || true
	@$(DELEGATED) $(BIN)/leitai serve --examples $(ARGS)

setup: .venv/everything browser
	@$(DELEGATED) $(BIN)/leitai doctor

test: setup lint test-programs
	$(DELEGATED) $(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

# Needs uv. PyTorch's GPU libraries are left for PyTorch to choose.
pins:
	uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate \
	  --extra webnav --extra hoops --extra train --extra cluster --group dev -o constraints.txt
	sed -i -E '/^(nvidia-|cuda-|triton)/d' constraints.txt

host browser test-programs:
	@bash scripts/setup.sh $@

$(BIN)/python: | host
	bash scripts/setup.sh venv

.venv/serving: pyproject.toml constraints.txt | $(BIN)/python host
	$(INSTALL) --editable '.[$(CHALLENGES)]'
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/everything: .venv/serving
	$(INSTALL) --editable '.[$(CHALLENGES),train,cluster]'
	@$(BIN)/python -c 'from leitai.hoops import Courts; Courts(games=1).reset()'  # compiles the rules
	@touch $@

.venv/developing: .venv/everything
	$(INSTALL) --group dev
	@touch $@
