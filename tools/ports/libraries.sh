# shellcheck shell=bash
# For ./dev ports: gathers levelwire's dependencies for another platform, in build/ports/NAME/usr.

# The arguments are the prefix, the CMake package, its target, and the Debian package.
offer_headers() {
    local folder=$1/share/cmake/$2 version
    version=$(dpkg-query -W -f '${source:Upstream-Version}' "$4" | grep -oE '^[0-9]+(\.[0-9]+){0,2}')
    mkdir -p "$folder"
    cat >"$folder/$2Config.cmake" <<END
add_library($3 INTERFACE IMPORTED)
target_include_directories($3 INTERFACE "$1/include")
END
    cat >"$folder/$2ConfigVersion.cmake" <<END
set(PACKAGE_VERSION $version)
set(PACKAGE_VERSION_COMPATIBLE TRUE)
END
}

# Headers serve every platform, but /usr/include also has those of the host's C library.
link_host_headers() {
    [[ ! -e $1/include/xxhash.h ]] || return 0
    mkdir -p "$1/include"
    offer_headers "$1" Boost Boost::headers libboost-dev
    offer_headers "$1" CLI11 CLI11::CLI11 libcli11-dev
    offer_headers "$1" FastFloat FastFloat::fast_float libfast-float-dev
    offer_headers "$1" nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3-dev
    ln -sf /usr/include/{boost,CLI,fast_float,hwy,nlohmann,xbyak,xxhash.h} "$1/include"
}

# The arguments are the platform, a name, the folder with its CMakeLists.txt, and options.
build_library() {
    local home=${root:?}/build/ports/$1
    [[ ! -e $home/has-$2 ]] || return 0
    echo "dev: building $2 for $1" >&2
    cmake -S "$3" -B "$home/$2" -G Ninja --toolchain "$root/cmake/toolchains/$1.cmake" \
        --install-prefix "$home/usr" -DCMAKE_BUILD_TYPE=Plain -DCMAKE_CXX_STANDARD=17 \
        -DCMAKE_CXX_COMPILER_LAUNCHER="${with_ccache?}" -Wno-dev --no-warn-unused-cli "${@:4}" >/dev/null
    cmake --build "$home/$2" --target install >"$home/$2.log" || { cat "$home/$2.log" >&2 && return 1; }
    touch "$home/has-$2"
}

build_libraries() {
    local sources=${debian_home:?}/sources
    need googletest
    need_sources angelscript fmtlib pugixml utf8proc
    link_host_headers "$root/build/ports/$1/usr"
    build_library "$1" fmt "$sources/fmtlib" -DFMT_TEST=OFF -DFMT_DOC=OFF -DFMT_OS=OFF
    build_library "$1" pugixml "$sources/pugixml"
    build_library "$1" utf8proc "$sources/utf8proc"
    build_library "$1" googletest /usr/src/googletest -DCMAKE_UNITY_BUILD=ON
    # levelwire registers only generic functions, so AngelScript needs no code for the processor.
    # Its exports would become those of levelwire's DLL.
    build_library "$1" angelscript "$sources/angelscript/angelscript/projects/cmake" \
        -DCMAKE_CXX_FLAGS_PLAIN='-DAS_MAX_PORTABILITY -UANGELSCRIPT_EXPORT -fno-strict-aliasing'
}

# Debian's header is split from its code, which is built for Linux.
offer_httplib() {
    need_sources cpp-httplib
    cp -u "$debian_home/sources/cpp-httplib/httplib.h" "$1/include"
    [[ -d $1/share/cmake/httplib ]] || offer_headers "$1" httplib httplib::httplib libcpp-httplib-dev
}
