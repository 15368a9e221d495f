# shellcheck shell=bash
# For ./dev ports: shows that every platform plays the samples alike, and opens the others' saves.

platforms=(linux windows aarch64 wasm)

# Calls its arguments with each level and each playthrough of it, in the level's folder.
for_each_playthrough() {
    local level steps
    for level in */*.level.xml; do
        pushd "$(dirname "$level")" >/dev/null || return
        level=$(basename "$level")
        [[ -f ${level%.level.xml}.play ]] || echo 'wait 1' >"${level%.level.xml}.play"
        for steps in "${level%.level.xml}"*.play; do
            "$@" "$level" "$steps"
        done
        popd >/dev/null || return
    done
}

play_sample() {
    local middle
    middle=$(($(wc -l <"$3") / 2 + 1))
    # A trace takes the general path, and a plain run the fast one.
    run_on "$1" levelwire run "$2" --trace --play "$3"
    { sed "${middle}i save $3.middle.save" "$3" && printf '\nwait 3\nsave %s\n' "$3.end.save"; } |
        run_on "$1" levelwire run "$2" --play -
    cat "$3".{middle,end}.save
    mkdir -p "$1"
    mv "$3".{middle,end}.save "$1"
    # On Windows, only the program itself turns text mode off.
    run_on "$1" levelwire_checksums "$2" "$3" | tr -d '\r'
}

open_saves() {
    local writer moment
    for writer in "${platforms[@]}"; do
        for moment in middle end; do
            printf 'restore %s\nwait 3\nsave %s\n' "$writer/$3.$moment.save" "later.$writer.$moment.save"
        done
    done | run_on "$1" levelwire run "$2" --play -
    cat later.*.save
    rm later.*.save
}

compare_platforms() {
    local platform
    for platform in "${platforms[@]}"; do
        for_each_playthrough "$1" "$platform" >"../$platform.$1" 2>&1
        diff -u "../${platforms[0]}.$1" "../$platform.$1" | head -n 40
    done
    echo "${platforms[*]} agree on $(wc -l <"../${platforms[0]}.$1") lines of $2."
}

port_agreement() {
    local platform work=${ports_home:?}/agreement
    for platform in "${platforms[@]}"; do
        "build_for_$platform" levelwire_program levelwire_checksums
    done
    rm -rf "$work"
    mkdir -p "$work"
    cp -r "${root:?}/samples" "$root/test/ports/curves" "$work"
    mv "$work/curves" "$work/samples"
    echo "dev: the transcripts go into $work" >&2
    (
        cd "$work/samples" || exit
        compare_platforms play_sample 'traces, saves and checksums'
        compare_platforms open_saves "play from each other's saves"
    )
}
