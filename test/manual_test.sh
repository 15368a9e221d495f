#!/usr/bin/env bash
# Runs the console blocks of a page of the manual, and compares what they print with what it shows.
# Usage: manual_test.sh PROGRAM_FOLDER PAGE. A block of another kind is a file, if the line before
# it ends in that file's name, in backticks, and a colon.
set -euo pipefail

PATH=$(cd "$1" && pwd):$PATH
page=$(realpath "$2")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# shellcheck disable=SC2016
names_file='`([^` ]+\.[a-z]+)`:$'
block='' file='' commands=0
while IFS= read -r line; do
    if [[ $line == '```'* ]]; then
        [[ -z $block ]] || file=''
        block=${line#'```'}
        [[ -z $block || -z $file ]] || : >"$file"
    elif [[ $block == console ]]; then
        printf '%s\n' "$line" >>.shown
        [[ $line == '$ '* ]] || continue
        printf '%s\n' "$line" >>.printed
        bash -c "${line#'$ '}" </dev/null >>.printed 2>&1 || true
        ((++commands))
    elif [[ -n $block ]]; then
        [[ -z $file ]] || printf '%s\n' "$line" >>"$file"
    elif [[ -n $line ]]; then
        file=''
        [[ ! $line =~ $names_file ]] || file=${BASH_REMATCH[1]}
    fi
done <"$page"

((commands > 0))
diff -u .shown .printed
