# shellcheck shell=bash
# For ./dev: builds the page of `levelwire edit`. Nothing else needs Node.

need_editor_packages() {
    command -v npm >/dev/null || need nodejs npm
    local stamp=${root:?}/editor/node_modules/.package-lock.json
    [[ $stamp -nt $root/editor/package-lock.json ]] ||
        npm --prefix "$root/editor" ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

build_editor_page() {
    need_editor_packages
    npm --prefix "$root/editor" run --silent build -- "$root/build/editor" >&2
}
