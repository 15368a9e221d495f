# shellcheck shell=bash
# For ./dev: builds the page of `levelwire edit`.

build_editor_page() {
    need_npm_packages editor
    npm --prefix "${root:?}/editor" run --silent build -- "$root/build/editor" >&2
}
