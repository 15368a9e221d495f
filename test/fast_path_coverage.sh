#!/usr/bin/env bash
# Fails unless the random levels alone run every line of the fast path, and every computation.
# Needs a build with LEVELWIRE_COVERAGE, whose folder is the argument.
set -euo pipefail

objects=$1/routing/CMakeFiles/levelwire_routing.dir/fast_path
gcov --stdout "$objects"/*.gcda
