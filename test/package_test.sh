#!/usr/bin/env bash
# Builds samples/embed outside the checkout, in each way that an engine can get levelwire.
# Needs the packages that `./dev package` has made in build/.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp -r "$root/samples/embed" "$work/embed"
cd "$work/embed"

fail() {
    echo "package test: $*" >&2
    exit 1
}

# An engine's own find modules, which define nothing that levelwire could link.
mkdir "$work/modules"
for library in Angelscript fmt pugixml utf8proc xxHash; do
    echo "set(${library}_FOUND TRUE)" >"$work/modules/Find$library.cmake"
done

embed() {
    local build=$work/build-$1
    cmake -S . -B "$build" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_MODULE_PATH="$work/modules" "${@:2}" >/dev/null
    cmake --build "$build" >"$build/log" || fail "$1 does not build: $(cat "$build/log")"
    [[ $("$build/embed") == "opens at speed 2" ]] || fail "$1 gives the wrong output"
    local command
    command=$(grep '"command".*/embed\.dir/' "$build/compile_commands.json") ||
        fail "$1 has no command for the sample"
    if grep -E ' -W| -ffp| -fexceptions' <<<"$command"; then
        fail "$1 leaks flags"
    fi
    echo "package test: $1 works"
}

cmake --install "$root/build" --prefix "$work/prefix" >/dev/null
embed install -DCMAKE_PREFIX_PATH="$work/prefix"

embed no-angelscript -DCMAKE_PREFIX_PATH="$work/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_Angelscript=ON
if grep -E 'libangelscript|-langelscript' <(ninja -C "$work/build-no-angelscript" -t commands embed); then
    fail "an engine needs AngelScript though it runs no visual script"
fi

flags=$(PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name levelwire.pc)") pkg-config --cflags --libs levelwire)
# shellcheck disable=SC2086 # They are several words.
cc -std=c99 main.c $flags -o "$work/in_c"
[[ $(LD_LIBRARY_PATH=$(dirname "$(find "$work/prefix" -name liblevelwire.so)") "$work/in_c") == "opens at speed 2" ]] ||
    fail "the C sample gives the wrong output"

# On Windows, that is what utf8proc's static library is called.
mkdir -p "$work/static/lib"
cp "$(g++ -print-file-name=libutf8proc.a)" "$work/static/lib/libutf8proc_static.a"
embed static -DCMAKE_PREFIX_PATH="$work/prefix;$work/static"
grep -q libutf8proc_static.a "$work/build-static/build.ninja" || fail "utf8proc_static is not found"

boost_in_use=$(git -C "$root" grep -hoP '#include <boost/\K\w+' -- '*.[ch]pp' | sort -u)
[[ $(grep -oP '"boost-\K[^"]+' "$root/vcpkg.json" | tr - _) == "$boost_in_use" ]] ||
    fail "vcpkg.json must list these parts of Boost: $boost_in_use"

dpkg-deb --extract "$root"/build/levelwire_*.deb "$work/deb"
embed deb -DCMAKE_PREFIX_PATH="$work/deb/usr"
"$work/deb/usr/bin/levelwire" check vault.level.xml

mkdir "$work/tar"
tar -xzf "$root"/build/levelwire-*.tar.gz -C "$work/tar" --strip-components=1
embed tar -DCMAKE_PREFIX_PATH="$work/tar"

# Each package's program has to find the editor's page, wherever it is unpacked.
for prefix in "$work/deb/usr" "$work/tar"; do
    coproc editor { exec "$prefix/bin/levelwire" edit --no-browser 2>/dev/null; }
    read -r address <&"${editor[0]}" || fail "the editor does not start from $prefix"
    status=0
    curl --silent --fail --noproxy '*' --output /dev/null "${address}editor.js" || status=$?
    kill $!
    wait $! || true
    ((status == 0)) || fail "the editor has no page in $prefix"
done

for file in extension.js language-configuration.json licences.txt \
    grammars/{level,moves,playthrough,script}.json; do
    unzip -tq "$root/build/levelwire.vsix" "extension/$file" >/dev/null || fail "the .vsix has no $file"
done

# FetchContent ends in add_subdirectory. Engines often set these flags for everything.
# A unity build is one more such setting, and takes a third of the time.
# An engine may also leave out the systems that it has no use for.
embed git -DLEVELWIRE_GIT_URL="file://$root" -DCMAKE_CXX_FLAGS="-fno-exceptions -fno-rtti" \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=16 -DLEVELWIRE_WITH_{MACHINE,RULES,DIALOGUE,VISUAL_SCRIPT,NATIVE_CODE}=OFF
if grep -E '"file".*/(test|bench|cli|samples)/' "$work/build-git/compile_commands.json"; then
    fail "git builds more than the library"
fi
cmake --install "$work/build-git" --prefix "$work/leaked" >/dev/null
[[ ! -e $work/leaked ]] || fail "git installs with its parent"

# Visual scripts are read and compiled without the library that runs them.
embed git -DLEVELWIRE_WITH_VISUAL_SCRIPT=ON -DLEVELWIRE_WITH_ANGELSCRIPT=OFF
if grep -i angelscript <(ninja -C "$work/build-git" -t commands embed); then
    fail "git needs AngelScript when it is left out"
fi
