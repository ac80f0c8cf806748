#!/usr/bin/env bash
# round-trip.sh INPUT FOLDER [FLAG...]: the printed spec must give the same suite, and print the same.
set -euo pipefail
input=$1 folder=$2
shift 2
rm -rf "$folder"
tspecc "$input" -emit=botium,spec -o "$folder/first" "$@"
tspecc "$folder/first/spec/spec.ts" -emit=botium,spec -o "$folder/second" "$@"
diff -r "$folder/first" "$folder/second"
