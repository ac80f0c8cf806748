#!/usr/bin/env bash
# Runs the ready CI job with the programs in the given prefix, and nothing else of ours.
set -euo pipefail
prefix=$(realpath "$1")
export PATH=$prefix/bin:/usr/bin:/bin
spec=$prefix/share/tspec/examples/pizzeria/spec.ts

for program in tspecc tspec tspec-lsp; do
  "$program" --version
  ldd "$prefix/bin/$program" | grep -v -e "=> $prefix/" -e '=> /lib' -e '=> /usr/lib' | sed -n 's/.*=>/outside:/p'
done
exec 3< <(exec tspec serve "$spec" --port 0 2>&1)
trap 'kill $!' EXIT
read -r address <&3
for shard in 1/2 2/2; do
  "$prefix/share/tspec/examples/ci/test-bot.sh" "$spec" "$(grep -o 'http://[0-9.:]*' <<<"$address")" $shard 2>&1
done
