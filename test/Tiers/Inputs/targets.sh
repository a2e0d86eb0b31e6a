#!/bin/sh
# targets.sh PTA PROGRAM [OPTION] TIER...
# Prints `TIER CALLER: TARGET...` for the virtual and indirect calls of each caller.
set -eu
pta=$1 program=$2 option=--heap=site
shift 2
case $1 in -*) option=$1 && shift ;; esac
for tier; do
  "$pta" graph "$option" --tier="$tier" --format=tsv -o "$program.tsv" "$program"
  awk -F '\t' '$3 == "virtual" || $3 == "indirect" { print $1, $2 }' "$program.tsv" |
    llvm-cxxfilt --no-params | LC_ALL=C sort -u | awk -v tier="$tier" '
      $1 != caller { printf "%s%s %s:", caller ? "\n" : "", tier, $1; caller = $1 }
      { printf " %s", $2 }
      END { print "" }'
done
