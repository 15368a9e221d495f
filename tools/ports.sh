# shellcheck shell=bash
# For ./dev: runs the ports. Each is a function named port_NAME.

all_ports=(current_libraries libcxx windows aarch64 wasm agreement godot)

for part in "${root:?}"/tools/ports/*.sh; do
    # shellcheck source=/dev/null
    source "$part"
done

run_ports() {
    (($# > 0)) || set -- "${all_ports[@]}"
    local name
    for name in "$@"; do
        if [[ " ${all_ports[*]} " != *" $name "* ]]; then
            echo "dev: there is no port $name; there are ${all_ports[*]}" >&2
            exit 2
        fi
    done
    for name in "$@"; do
        echo "dev: the port $name" >&2
        "port_$name"
    done
}
