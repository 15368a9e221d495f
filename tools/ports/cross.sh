# shellcheck shell=bash
# For ./dev ports: builds for Windows, AArch64 and WebAssembly, and runs programs there.

ports_home=${root:?}/build/ports
emscripten_home=$ports_home/emscripten-4.0.9

# The arguments are the platform, how far to optimise the library, and options.
configure_for() {
    configure release -B "build-$1" --toolchain "$root/cmake/toolchains/$1.cmake" \
        -DCMAKE_FIND_ROOT_PATH="$ports_home/$1/usr" -DCMAKE_PREFIX_PATH="$ports_home/$1/usr" \
        -DCMAKE_BUILD_TYPE=Plain -DCMAKE_CXX_FLAGS_PLAIN="$2" -DCMAKE_PROJECT_INCLUDE="$root/tools/ports/quick.cmake" \
        -DLEVELWIRE_WERROR=OFF -DLEVELWIRE_BUILD_BENCH=OFF -DLEVELWIRE_BUILD_SAMPLES=OFF -DLEVELWIRE_INSTALL=OFF "${@:3}"
}

# Wine reads the names of files and arguments by the locale. With its debugger on, a program that
# crashes ends with status 0.
with_wine() {
    LC_ALL=C.UTF-8 WINEPREFIX=$ports_home/wine WINEDEBUG=-all WINEDLLOVERRIDES=winedbg.exe=d "$@"
}

# The arguments are the platform, a program that has been built for it, and the program's own.
run_on() {
    local program=$root/build-$1/$2
    case $1 in
    windows) with_wine wine "$program.exe" "${@:3}" ;;
    aarch64) qemu-aarch64 -L /usr/aarch64-linux-gnu \
        -E "LD_LIBRARY_PATH=$ports_home/aarch64/usr/lib/aarch64-linux-gnu" "$program" "${@:3}" ;;
    wasm) "$emscripten_home/bin/node" "$program.js" "${@:3}" ;;
    linux) "$root/build/$2" "${@:3}" ;;
    esac
}

build_for_windows() {
    need g++-mingw-w64-x86-64-posix wine wine64 llvm-22 lld-22
    build_libraries windows
    offer_httplib "$ports_home/windows/usr"
    # Binutils take minutes over the many sections of code that is not optimised.
    local llvm=/usr/lib/llvm-22/bin
    configure_for windows -O1 -DCMAKE_AR=$llvm/llvm-ar -DCMAKE_RANLIB=$llvm/llvm-ranlib \
        -DCMAKE_EXE_LINKER_FLAGS_PLAIN="-specs=$root/tools/ports/lld.specs -fno-use-linker-plugin"
    build build-windows --target "$@"
}

build_for_linux() {
    need "${test_packages[@]:?}"
    configure release
    build build --target "$@"
}

# GCC fuses multiply and add only from -O2 on, so that is what must be shown to change nothing.
build_for_aarch64() {
    need g++-aarch64-linux-gnu qemu-user
    need_arm64_packages "$ports_home/aarch64" libfmt-dev libfmt9 libpugixml-dev libpugixml1v5 libutf8proc-dev \
        libutf8proc2 angelscript-dev libangelscript2.35.1 libgtest-dev libgmock-dev
    link_host_headers "$ports_home/aarch64/usr"
    configure_for aarch64 -O2 -DLEVELWIRE_WITH_EDITOR=OFF
    build build-aarch64 --target "$@"
}

build_for_wasm() {
    [[ -x $emscripten_home/bin/em++ ]] || from_conda_forge --with-dependencies "$emscripten_home" emscripten=4.0.9
    local -x PATH=$emscripten_home/bin:$PATH
    build_libraries wasm
    configure_for wasm -O1 -DLEVELWIRE_WITH_EDITOR=OFF
    build build-wasm --target "$@"
}
