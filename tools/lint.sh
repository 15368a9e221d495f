# shellcheck shell=bash
# For ./dev: checks and formats each language.

tracked() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# It reads the sources' names from standard input, and its arguments are further options.
# Version 22 does not search system headers, where older ones spend most of their time.
# The flags are GCC's, and clang does not know them all. The analyzer's deep mode takes four
# times as long, nearly all of it inside Boost and GoogleTest.
run_clang_tidy() {
    xargs -0 -r -I SOURCE -P "$(nproc)" "${with_huge_pages[@]:?}" clang-tidy-22 --quiet --experimental-custom-checks \
        --extra-arg=-Wno-unknown-warning-option --extra-arg={-Xclang,-analyzer-config,-Xclang,mode=shallow} \
        SOURCE "$@" 2>&1 | sed '/ warnings\? generated\.$/d'
}

# The arguments are Git pathspecs. clang-tidy sees a header through the sources that include it.
lint_cpp() {
    local files
    mapfile -d '' files < <(tracked "$@" | grep -zE '\.[ch](pp)?$')
    if ((${#files[@]} == 0)); then
        echo "dev: there is no C++ in $*" >&2
        exit 2
    fi
    clang-format --dry-run --Werror "${files[@]}"
    configure lint
    # The sources for Godot and Windows need headers that only `./dev ports` has, so it checks them.
    printf '%s\0' "${files[@]}" | sed -zE '/\.h(pp)?$|^(bindings\/godot|cli\/windows)\//d' | run_clang_tidy -p build-lint
}

# The linker takes two types of one name for the same type, and merges their functions without a word.
lint_type_names() {
    need universal-ctags
    local twice
    twice=$(tracked '*.cpp' '*.hpp' | xargs -0 ctags-universal -x --language-force=C++ --kinds-C++=cgsu \
        --_xformat='%F:%n %s::%N %{C++.specialization}' | awk 'NF == 2 && $2 !~ /__anon/' | sort -k 2 | uniq -D -f 1)
    [[ -z $twice ]] || { printf 'dev: these types share a name:\n%s\n' "$twice" >&2 && return 1; }
}

lint_shell() {
    need shellcheck
    tracked dev .ci/run '*.sh' | xargs -0 shellcheck
}

lint_python() {
    need mypy
    need_ruff
    tracked '*.py' | xargs -0 "${ruff_home:?}/bin/ruff" check --quiet
    tracked '*.py' | xargs -0 "$ruff_home/bin/ruff" format --quiet --check
    local sources
    mapfile -d '' sources < <(tracked '*.py' ':!test/')
    system_python -m mypy --strict --no-error-summary "${sources[@]}"
}

lint_page() {
    need tidy
    need_biome
    tracked '*.js' '*.ts' '*.tsx' '*.css' | xargs -0 "${biome_home:?}/bin/biome" check --error-on-warnings
    local folder
    for folder in editor vscode; do
        need_npm_packages $folder
        npm --prefix $folder run --silent check
    done
    # The page's lists are empty until its script fills them.
    tracked '*.html' | xargs -0 tidy -quiet -errors --drop-empty-elements no
}

format_all() {
    need clang-format
    need_ruff
    need_biome
    tracked '*.py' | xargs -0 "$ruff_home/bin/ruff" format --quiet
    tracked '*.js' '*.ts' '*.tsx' '*.css' | xargs -0 "$biome_home/bin/biome" check --write --linter-enabled=false
    tracked '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format -i
}
