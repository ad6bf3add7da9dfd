#!/bin/sh
# A script that uses every job of the command, which $GRIDWIT names. Run it in an empty folder.
# shell_script.out is what it must print.

# run INPUT ARGUMENT...: prints the arguments, the output and the exit code. Times become 0.
run() {
  input=$1
  shift
  echo "\$ $*"
  {
    printf '%b' "$input" | "$GRIDWIT" "$@" 2>/dev/null
    echo "exit $?"
  } | sed 's/"seconds":[0-9.e-]*/"seconds":0/'
}

cave='4 6\n110131\n104040\n100101\n200000\n'
run "$cave" cave --plan --show --threads 1
run "$cave" cave --json --verify --threads 1 --time-limit 1.5m --memory-limit 1G
run "$cave\nTitle: shut\n2413\n\n22\n" cave
run '22' cave --json
run "$cave" cave --check 'r2(ur)ru'
run "$cave" cave --check rul
run "$cave" cave --time-limit 0 --json
run 'Level 1\n#####\n#@ .#\n#####\n\nLevel 2\n######\n#@$  #\n##.###\n' cave

run 'S#.\n.#.\n..T\n' route --plan --show --distances
run 'S#.\n.#.\n..T\n' route --json --piece wazir --distances
run 'S..\n...\n...\n' route --piece knight --distances --json
run '' route --size 8x8 --piece 2,1 --from 1,1 --to 8,8
run 'S#.\n..T' route --check '[[2,1],[2,2],[2,3]]'
run 'type octile\nheight 2\nwidth 2\nmap\n.T\n..\n' route --from 1,1 --to 2,2 --json

run 'AB\n..\n\n..\n.A\n' slide --plan --show --explore
run 'AB.\n\n..?' slide --json --explore --metric steps
run '60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332' slide --metric slides
run '..B.\nAAB.\n....\n....' slide --rush --plan
run 'AA.\n...' slide --rush --check A:d
run '' slide --puzzle pennant

run '...\n.#.\n...\n' cycles --example
run '...\n##.' dominoes --example --json
run '2 11\n4 11\n0 0\n' dominoes --sizes --mod 1e9+7
run '111\n101\n111' dominoes --free 1
run '' cycles --size 12x12 --json
run '' cycles --size 24x24 --memory-limit 1GiB --json
run '' cycles --size 8x8 --checkpoint saved --time-limit 0
run '' cycles --size 8x8 --checkpoint saved

run '' make cave --size 4x4 --seed 3 --json
run '' make cave --size 4x4 --count 2 --out judge
run "$cave" cave --draw a.png
run '' cave --no-such-flag
cat judge/01.in judge/01.out
ls
