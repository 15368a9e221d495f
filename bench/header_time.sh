#!/usr/bin/env bash
# How long the main header takes to parse, against <boost/signals2.hpp>: the best of five each.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

best_milliseconds() {
    local start
    for _ in 1 2 3 4 5; do
        start=$(date +%s%N)
        "${CXX:-g++}" -std=c++20 -fsyntax-only -x c++ -I{parser,operators,routing,level,scene}/include - <<<"#include <$1>"
        echo $((($(date +%s%N) - start) / 1000000))
    done | sort -n | sed -n 1p
}

ours=$(best_milliseconds levelwire/scene.hpp)
theirs=$(best_milliseconds boost/signals2.hpp)
echo "<levelwire/scene.hpp> parses in $ours ms, $((100 * ours / theirs))% of the $theirs ms of <boost/signals2.hpp>"
