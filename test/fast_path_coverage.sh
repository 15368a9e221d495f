#!/usr/bin/env bash
# Plays the random levels, and fails unless they alone run every line that writes or runs a list.
# The argument is the folder of a build with LEVELWIRE_COVERAGE.
set -euo pipefail

# With ccache, the paths of the sources start from the build folder.
cd "$1"
objects=routing/CMakeFiles/levelwire_routing.dir
rm -f "$objects"/*/*.gcda
ctest --parallel "$(nproc)" --output-on-failure --no-tests=error -R RandomLevels

# gcov prints "count:line:text", with ##### for a count of 0, once for each use of a template.
llvm-cov-22 gcov --stdout "$objects"/*/*.gcda | awk -F: '
    $3 == "Source" { file = $4 }
    file !~ /routing\/(.*\.cpp|.*steps\.hpp)$/ || $1 !~ /[0-9#]/ || $2 !~ /^ *[0-9]+$/ { next }
    { runs[file ":" $2 + 0] += $1 }
    END {
        for (line in runs) {
            lines++
            if (runs[line] == 0) { print line ": no random level runs this"; missed++ }
        }
        printf "The random levels run %d of the %d lines that write or run lists.\n", lines - missed, lines
        exit missed > 0 || lines == 0
    }'
