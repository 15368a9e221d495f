# shellcheck shell=bash
# For ./dev ports: fetches Debian's sources and its packages for ARM, and leaves the system as it is.

debian_home=${root:?}/build/ports/debian

# It asks the mirrors that the system does, but keeps its own lists.
private_apt() {
    local options=(-qq -o "Dir::Etc::SourceList=$debian_home/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$debian_home/lists" -o "Dir::Cache=$debian_home" -o Acquire::Languages=none
        -o APT::Architectures::=arm64 -o "APT::Sandbox::User=$(id -un)")
    if [[ ! -f $debian_home/updated ]]; then
        mkdir -p "$debian_home/lists/partial"
        local mirror key=signed-by=/usr/share/keyrings/debian-archive-keyring.gpg
        # shellcheck disable=SC2016 # These are apt's variables.
        apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' 'Component: main' | sort -u |
            while read -r mirror; do
                echo "deb [arch=arm64 $key] $mirror main"
                echo "deb-src [$key] $mirror main"
            done >"$debian_home/sources.list"
        apt-get "${options[@]}" --error-on=any update >&2
        touch "$debian_home/updated"
    fi
    apt-get "${options[@]}" "$@" >&2
}

# Each source package ends up in a folder of its name, in $debian_home/sources.
need_sources() {
    need dpkg-dev
    local package download=$debian_home/download
    for package in "$@"; do
        [[ ! -d $debian_home/sources/$package ]] || continue
        rm -rf "$download"
        mkdir -p "$download" "$debian_home/sources"
        (cd "$download" && private_apt source --only-source "$package")
        mv "$download"/*/ "$debian_home/sources/$package"
    done
}

# The packages are unpacked into the first argument, without what they depend on.
need_arm64_packages() {
    local package download=$debian_home/download
    for package in "${@:2}"; do
        [[ ! -e $1/has-$package ]] || continue
        rm -rf "$download"
        mkdir -p "$download" "$1"
        (cd "$download" && private_apt download "$package:arm64")
        dpkg-deb --extract "$download"/*.deb "$1"
        touch "$1/has-$package"
    done
}
