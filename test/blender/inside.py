"""Runs the tests inside Blender, against the installed add-on."""

import sys
from pathlib import Path

import pytest

options = sys.argv[sys.argv.index("--") + 1 :]
sys.exit(pytest.main([str(Path(__file__).parent), "-q", "-p", "no:cacheprovider", *options]))
