# shellcheck shell=bash
# For ./dev: packs the extension for VS Code.

pack_vscode_extension() {
    need_npm_packages vscode
    local folder=${root:?}/build/vscode
    rm -rf "$folder"
    npm --prefix "$root/vscode" run --silent build -- "$folder" >&2
    # The bundle holds its dependencies. package.json holds cheerio back, so that vsce runs on Node 18.
    (cd "$folder" && "$root/vscode/node_modules/.bin/vsce" package --no-dependencies \
        --allow-missing-repository --out "$root/build/levelwire.vsix" >&2)
}
