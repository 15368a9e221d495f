# shellcheck shell=bash
# For ./dev ports: builds the Godot extension, and has Godot play its sample.

godot_home=${root:?}/build/godot-engine

# Debian 12 has no Godot 4, so it comes from sid, with all of its libraries. This apt has its own
# sources, lists and idea of what is installed, so the machine's packages stay as they are.
need_godot() {
    [[ ! -x $godot_home/godot ]] || return 0
    need debian-archive-keyring
    echo "dev: installing Godot from Debian sid in $godot_home" >&2
    local apt=$godot_home/apt files=$godot_home/files mirror package
    # shellcheck disable=SC2016 # The field is apt's, not the shell's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    if [[ -z $mirror ]]; then
        echo "dev: apt knows no mirror of Debian; run apt-get update" >&2
        exit 1
    fi
    mkdir -p "$apt"/{lists/partial,archives/partial,none} "$files"
    : >"$apt/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$apt/sources.list"
    local private=(-qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts="$apt/none"
        -o Dir::Etc::PreferencesParts="$apt/none" -o Dir::State="$apt" -o Dir::State::Lists="$apt/lists"
        -o Dir::State::Status="$apt/status" -o Dir::Cache="$apt")
    # The machine's hooks would work on its own cache and lists.
    printf '#clear %s;\n' APT::Update::{Pre-Invoke,Post-Invoke,Post-Invoke-Success} >"$apt/apt.conf"
    apt-get -c "$apt/apt.conf" "${private[@]}" update --error-on=any >&2
    apt-get -c "$apt/apt.conf" "${private[@]}" install --yes --download-only --no-install-recommends godot >&2
    for package in "$apt"/archives/*.deb; do dpkg-deb -x "$package" "$files"; done
    rm -r "$apt"
    write_godot_starter
}

# Sid's libraries need sid's loader. What they lack, such as OpenGL, is found on the machine.
write_godot_starter() {
    cat >"$godot_home/godot" <<'END'
#!/bin/sh
files=$(dirname "$(realpath "$0")")/files
libraries=$files/usr/lib/$(uname -m)-linux-gnu
exec "$libraries"/ld-linux*.so.? --library-path "$libraries:$libraries/pulseaudio" "$files/usr/bin/godot" "$@"
END
    chmod +x "$godot_home/godot"
}

# The argument is the path of liblevelwire.so.
build_godot_extension() {
    cmake -S "$root/bindings/godot" -B "$root/build-godot" -G Ninja -DCMAKE_BUILD_TYPE=Release \
        -DGODOT="$godot_home/godot" -DLEVELWIRE_LIBRARY="$1" -DCMAKE_COMPILE_WARNING_AS_ERROR=ON \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING >/dev/null
    build build-godot
}

port_godot() {
    need git clang-tidy-22
    need_godot
    [[ -f $root/build/build.ninja ]] || configure program
    build build --target levelwire_c
    build_godot_extension "$root/build/liblevelwire.so"
    "$root/bindings/godot/test/run.sh" "$godot_home/godot" "$root/build-godot"
    tracked 'bindings/godot/*.cpp' | run_clang_tidy -p build-godot
}
