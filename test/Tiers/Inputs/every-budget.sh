#!/bin/sh
# every-budget.sh PTA PROGRAM
# Doubles the budget of 3-call, and prints each kind of answer as it first appears.
set -eu
pta=$1 program=$2
graph() { "$pta" graph --tier=3-call --format=tsv --budget="$1" "$program" 2>/dev/null; }

exact=$(graph unlimited)
for steps in 1 2 4 8 16 32 64 128 256 512 1k 2k 4k 8k 1M; do
  answer=$(graph $steps)
  if [ "$answer" != "$(graph $steps)" ]; then
    echo "not repeatable with $steps"
  elif [ "$answer" = "$exact" ]; then
    echo exact
  elif ! echo "$answer" | grep -q '^fire.wanted.indirect'; then
    echo "half solved with $steps"
  elif ! echo "$answer" | grep -q 'andersen.* coarsened'; then
    echo "not marked with $steps"
  else
    echo coarsened
  fi
done | uniq
