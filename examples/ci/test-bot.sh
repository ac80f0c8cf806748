#!/usr/bin/env bash
# One shard of a CI job: test-bot.sh INPUT BOT-URL [I/N]
# It fails on a warning, on too little coverage, and on a case that the bot fails.
set -euo pipefail

tspecc "$1" -Werror -emit=coverage -require=intent:100,transition:100,phrase:90
tspec run "$1" --bot "$2" --shard "${3:-1/1}" --retries 1
