# shellcheck shell=bash
# For ./dev ports: builds with other libraries than Debian's own, and plays the samples with each result.

build_port() {
    configure program -B "$1" -DLEVELWIRE_BUILD_SAMPLES=OFF -DLEVELWIRE_WERROR=ON -DCMAKE_CXX_FLAGS_RELEASE=-O0 "${@:2}"
    build "$1" --target levelwire_program
    "$1/levelwire" test samples | tail -n 1
}

port_current_libraries() {
    local prefix=${root:?}/build/current-libraries
    [[ -d $prefix/include/fmt ]] ||
        from_conda_forge "$prefix" 'fmt>=12' fast_float libboost-headers nlohmann_json cli11
    build_port build-current -Dfmt_DIR="$prefix/lib/cmake/fmt" -DCMAKE_PREFIX_PATH="$prefix"
}

# The macro gives std::array an iterator that is no pointer, as MSVC's is. Debian's fmt is built for
# another standard library, so this takes its headers alone. The same goes for cpp-httplib, which
# has no such mode there, so the editor is left out.
port_libcxx() {
    need clang-19 libc++-19-dev libc++abi-19-dev
    build_port build-libcxx -DCMAKE_CXX_COMPILER=clang++-19 -DLEVELWIRE_WITH_EDITOR=OFF \
        -DCMAKE_CXX_FLAGS='-stdlib=libc++ -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY -DFMT_HEADER_ONLY'
}
