#!/usr/bin/env bash
# Installs the add-on's zip into a fresh Blender profile, and tests it there.
# Usage: run.sh PROGRAM_FOLDER scenes|window|walk_through|FILE.py [ARGUMENTS]
# BLENDER may name another Blender.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT

# Debian's Blender takes its modules from the first Python in PATH.
PATH=$(cd "$1" && pwd):/usr/bin:$PATH
export BLENDER_USER_RESOURCES=$profile XDG_CONFIG_HOME=$profile PYTHONDONTWRITEBYTECODE=1
python3 "$here/../../blender_addon/build_zip.py" "$profile/levelwire_blender.zip"

blender=("${BLENDER:-blender}" -noaudio --python-exit-code 1)
"${blender[@]}" --background --python "$here/install.py" -- "$profile/levelwire_blender.zip"
if [[ $2 == scenes ]]; then
    "${blender[@]}" --background --python "$here/inside.py" -- "${@:3}"
else
    script=$here/$2.py start=()
    [[ $2 != *.py ]] || script=$2
    [[ $2 != window ]] || start=("$here/../../samples/puzzle_room/room.blend")
    LIBGL_ALWAYS_SOFTWARE=1 xvfb-run --auto-servernum \
        --server-args="-screen 0 1500x950x24 -fbdir $profile" \
        "${blender[@]}" --enable-event-simulate --window-geometry 0 0 1500 950 "${start[@]}" \
        --python-expr "import sys; sys.path.append('$here')" --python "$script" \
        -- "$profile" "${@:3}"
fi
