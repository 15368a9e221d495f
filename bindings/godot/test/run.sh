#!/usr/bin/env bash
# Usage: run.sh GODOT BUILD_FOLDER
# Has headless Godot run the tests in a copy of the sample, and then play it from an exported pack.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
godot=$(realpath "$1")
addons=$(realpath "$2")/addons
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_DATA_HOME=$work/data XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache

fail() {
    cat "$work/log" >&2
    echo "Godot: $1" >&2
    exit 1
}

run_godot() {
    timeout 300 "$godot" --headless "$@" >"$work/log" 2>&1 || fail "it has failed with $*"
}

# The script itself fails on each error or warning that it has not expected.
run_tests() {
    run_godot --fixed-fps 60 --script "res://test/$1.gd" "${@:2}"
    ! grep -qE 'leaked|still in use' "$work/log" || fail "$1 has left something behind"
    grep -E '^[0-9]+ checks have passed' "$work/log" | sed "s/^/Godot, $1: /" || fail "$1 has not ended"
}

mkdir -p "$work/project/test" "$work/game"
cp -r "$here/../../../samples/godot/." "$addons" "$work/project"
cp "$here"/*.gd "$work/project/test"
cd "$work/project"
# Headless Godot 4.6 crashes as it quits if it has only just found an extension.
mkdir -p .godot
echo res://addons/levelwire/levelwire.gdextension >.godot/extension_list.cfg
run_godot --import

run_tests sample_test
run_tests nodes_test
run_tests payloads_test
run_tests levels_test

run_godot --export-pack Linux "$work/game/vault.pck"
cd "$work/game"
rm -r "$work/project"
cp -r "$addons" .
run_tests sample_test --main-pack vault.pck
