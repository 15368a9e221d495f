#!/usr/bin/env bash
# Checks samples/dungeon, and that its playthroughs make every pipe deliver.
# Usage: dungeon_test.sh PROGRAM
set -euo pipefail

program=$(realpath "$1")
cd "$(dirname "${BASH_SOURCE[0]}")/../samples/dungeon"

"$program" check .
report=$("$program" test ./*.play 2>&1) || { echo "$report" && exit 1; }
echo "$report"
[[ $report != *'never delivered'* ]]
