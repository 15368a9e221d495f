# shellcheck shell=bash
# For ./dev: installs what a command lacks.

ruff_version=0.16.9
biome_version=2.4.10
ruff_home=${root:?}/build/ruff-$ruff_version
biome_home=$root/build/biome-$biome_version

need() {
    if ! command -v dpkg-query >/dev/null; then
        echo "dev: this is not Debian, so nothing is installed for you. There it would need: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "dev: as root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "dev: installing ${missing[*]}" >&2
    # Several commands may run at once, and apt does not wait its turn.
    flock "$root/dev" "${as_root[@]}" apt-get update -qq >&2
    flock "$root/dev" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Another Python earlier in PATH would not see the modules that Debian installs.
system_python() {
    PATH=/usr/bin:$PATH python3 "$@"
}

# The argument is a folder with a package-lock.json.
need_npm_packages() {
    command -v npm >/dev/null || need nodejs npm
    [[ $root/$1/node_modules/.package-lock.json -nt $root/$1/package-lock.json ]] ||
        npm --prefix "$root/$1" ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

# The arguments are a folder and packages. They come alone, unless --with-dependencies is first.
from_conda_forge() {
    local alone=(--no-deps)
    if [[ $1 == --with-dependencies ]]; then
        alone=()
        shift
    fi
    micromamba create --quiet --yes "${alone[@]}" --prefix "$1" \
        --override-channels --channel conda-forge "${@:2}" >&2
}

# Debian 12 has neither ruff nor Biome. Without micromamba, they come from PyPI and npm.
need_ruff() {
    [[ ! -x $ruff_home/bin/ruff ]] || return 0
    echo "dev: installing ruff $ruff_version in $ruff_home" >&2
    if command -v micromamba >/dev/null; then
        from_conda_forge "$ruff_home" "ruff==$ruff_version"
    else
        need python3-venv
        system_python -m venv "$ruff_home"
        "$ruff_home/bin/pip" install --quiet "ruff==$ruff_version" >&2
    fi
}

need_biome() {
    [[ ! -x $biome_home/bin/biome ]] || return 0
    echo "dev: installing Biome $biome_version in $biome_home" >&2
    if command -v micromamba >/dev/null; then
        from_conda_forge "$biome_home" "biome==$biome_version"
    else
        command -v npm >/dev/null || need npm
        npm install --global --prefix "$biome_home" --ignore-scripts --loglevel=error \
            "@biomejs/biome@$biome_version" >&2
    fi
}
