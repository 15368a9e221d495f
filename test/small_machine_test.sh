#!/usr/bin/env bash
# Each default limit from both sides, with 1 MiB of stack and 2 GB of memory. The argument is the program.
set -euo pipefail

program=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# repeat COUNT TEXT. In the text, # is the round's number from 1, and ^ the one before.
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN {
        is_plain = text !~ /[#^]/
        for (i = 1; i <= count; ++i) {
            line = text
            if (!is_plain) { gsub(/#/, i, line); gsub(/\^/, i - 1, line) }
            printf "%s", line
        }
    }'
}

# expect PATTERN FILE [STEPS], with the file's text on standard input.
expect() {
    cat >"$2"
    local status=0
    (ulimit -s 1024 -v 2000000 && "$program" run "$2" --play - <<<"${3:-}") >output 2>&1 || status=$?
    ((status <= 1)) && grep -q -- "$1" output && return
    echo "line ${BASH_LINENO[0]}: expected $1, but got status $status and: $(head -c 600 output)" >&2
    exit 1
}

brackets() { echo "@L::v <- $(repeat "$1" 'abs(')1$(repeat "$1" ')')"; }
brackets 128 | expect '<- "1"' a.script $'save a.save\nrestore a.save\nwhy @L::v'
brackets 129 | expect LW0402 a.script
brackets 1000000 | expect LW0402 a.script

path() { echo "@L::v <- @A.x$(repeat "$1" ' + 1')"; }
path 2000 | expect '<- "2002"' a.script $'emit @A.x 1\nemit @A.x 2\nsave a.save\nreload'
path 2000 | expect 'received "2001"' a.script $'emit @A.x 1\nwhy @L::v'
path 2001 | expect LW0403 a.script

elements() { echo "<level><shouter name='S'/><script>@S::shout <- fits</script>$(repeat "$1" '<a>')$(repeat "$1" '</a>')</level>"; }
elements 127 | expect 'S: fits' a.xml
elements 128 | expect LW0402 a.xml
elements 1000000 | expect LW0402 a.xml

prefabs() {
    echo "<level><prefab name='P0'><shouter name='S'/><script>@S::shout <- fits</script></prefab>"
    repeat "$1" "<prefab name='P#'><instance name='I' prefab='P^'/></prefab>"
    echo "<instance name='Top' prefab='P$1'/></level>"
}
prefabs 127 | expect 'S: fits' a.xml $'save a.save\ndestroy @Top\nrestore a.save'
prefabs 128 | expect LW0402 a.xml
prefabs 20000 | expect LW0402 a.xml

# Each level of prefabs has ten of the one below.
crowd() {
    echo "<level><prefab name='P0'><relay/></prefab><shouter name='S'/><script>@S::shout <- fits</script>"
    repeat "$1" "<prefab name='P#'>$(repeat 10 "<instance prefab='P^'/>" | tr -d '\n' | sed 's/P[0-9]*/P^/g')</prefab>"
    echo "<instance prefab='P$1'/></level>"
}
crowd 5 | expect 'S: fits' a.xml
crowd 7 | expect LW0404 a.xml

payload() { echo "@L::n <- len(\"$(repeat "$1" x)\")"; }
payload 1048576 | expect '<- "1048576"' a.script
payload 1048577 | expect LW0405 a.script

counting() {
    echo "<level><relay name='R'/><door name='D'/><script>@R::in <- when(@R.out + 1, @R.out < $1)"
    echo "@D::done <- when(@R.out, @R.out == $1)</script></level>"
}
counting 999000 | expect 'done <- "999000"' a.xml 'send @R::in 1'
counting 2000000 | expect LW0406 a.xml 'send @R::in 1'

delays() {
    echo "<level><relay name='R'/><door name='D'/><script>@R::in <- when(@R.out + 1, @R.out < $1)"
    echo "late = delay(@R.out, 1) + delay(@R.out, 1)  @D::done <- once(default(late, 1))</script></level>"
}
delays 500000 | expect '^@D::done <- "1"$' a.xml 'send @R::in 1'
[[ $(wc -l <output) == 1 ]]
delays 500001 | expect LW0407 a.xml 'send @R::in 1'

values() { echo "<level><rules file='a.json'/></level>" && echo "{\"rules\": [], \"x\": [$(repeat $(($1 - 4)) '0,')0]}" >a.json; }
values 2000000 | expect LW0221 a.xml
values 2000001 | expect 'more values than the limit' a.xml

head -c $((256 << 20)) /dev/zero | tr '\0' ' ' | expect 'expected' a.script 'expect quiet'
head -c $(((256 << 20) + 1)) /dev/zero | expect LW0401 a.script

# A machine with less memory than `explore` may use.
echo "<level><memory name='A' value='0'/><memory name='B' value='0'/></level>" >a.level.xml
printf 'move send @A::add\nmove send @B::add\ngoal @A.value + @B.value < 0' >a.moves
status=0
(ulimit -v 150000 && "$program" explore a.level.xml --max-states 100000000) >output 2>&1 || status=$?
((status == 3)) && grep -q '@A.value, from 0' output
