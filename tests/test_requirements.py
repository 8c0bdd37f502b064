import ast
import importlib.metadata
import re
import sys
import tomllib

from helpers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def names(requirements):
    return {re.match(r"[\w.-]+", each)[0].lower().replace("_", "-") for each in requirements}


def imported_packages():
    for file in (ROOT / "ukx_core").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    declared = names(PROJECT["dependencies"]) | {"dask", "distributed", "openai"}  # The extras.
    providers = importlib.metadata.packages_distributions()
    others = set(imported_packages()) - sys.stdlib_module_names - {"ukx_core"}
    assert {package for package in others if not names(providers[package]) & declared} == set()


def test_every_requirement_has_a_tested_version():
    pinned = (ROOT / "requirements.txt").read_text("utf-8").splitlines()[1:]
    assert names(pinned) == names(PROJECT["dependencies"])
