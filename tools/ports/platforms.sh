# shellcheck shell=bash
# For ./dev ports: the tests that run on each platform.

# These start Graphviz, of which Debian has no build for Windows.
tests_with_graphviz='Graphs.Show*:Graphs.AroundAComponent*:Graphs.AroundAName*:Graphs.Keep*:Graphs.Spell*:Graphs.Shrink*'
tests_with_graphviz+=:Extensions.OfOutputsMayHaveAnyCase:DataFiles.AreCheckedAndDrawnOnTheirOwn
tests_with_graphviz+=:OutsideFiles.AreNotReadAtAllUnderARoot

port_windows() {
    local tests=(levelwire_{,model_,allocation_,thread_,whole_api_}test) program
    build_for_windows levelwire_program levelwire_c_sample "${tests[@]}"
    for program in "${tests[@]}"; do
        run_on windows "$program" --gtest_brief=1 --gtest_filter="-$tests_with_graphviz"
    done
    (cd "${root:?}/samples/embed" && run_on windows levelwire_c_sample) | grep 'opens at speed 2'
    local others
    others=$(/usr/lib/llvm-22/bin/llvm-readobj --coff-exports "$root/build-windows/liblevelwire.dll" |
        sed -n '/Name: lw_/d; /Name:/p')
    [[ -z $others ]] || { echo "dev: the DLL also exports $others" >&2 && return 1; }
    need python3-pytest
    LEVELWIRE_EXE=$root/build-windows/levelwire.exe PYTHONDONTWRITEBYTECODE=1 \
        with_wine system_python -m pytest -q -p no:cacheprovider "$root/test/ports/test_windows_program.py"
    need clang-tidy-22
    tracked 'cli/windows/*.cpp' | run_clang_tidy -- --target=x86_64-w64-mingw32 -std=c++20
}

port_aarch64() {
    build_for_aarch64 levelwire_port_test
    run_on aarch64 levelwire_port_test --gtest_brief=1
    local code=$root/build-aarch64/disassembly
    aarch64-linux-gnu-objdump --disassemble "$root/build-aarch64/levelwire_port_test" >"$code"
    if grep -E '\s(fn?m(add|sub)|fml[as])\s' "$code"; then
        echo "dev: the program has fused multiply-adds" >&2
        return 1
    fi
}

port_wasm() {
    build_for_wasm levelwire_port_test
    run_on wasm levelwire_port_test --gtest_brief=1
}
