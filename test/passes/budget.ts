// RUN: tspecc %s -budget=3 -print-after=synthesise,measure 2>&1 | FileCheck %s --check-prefix=THREE
// RUN: tspecc %s -budget=3 -O1 2>&1 | FileCheck %s --check-prefix=GREEDY
// RUN: tspecc %s -budget=100 2>&1 | FileCheck %s --check-prefix=AMPLE --implicit-check-not=missed
// RUN: tspecc %s -print-after=synthesise | FileCheck %s --check-prefix=ORDER
// RUN: %exits 3 tspecc %s -budget=3 -require=intent:100,phrase:10 -emit=coverage -o %t | FileCheck %s --check-prefix=GATE --implicit-check-not=error:
// RUN: grep '"turns": 3' %t/coverage/coverage.json
// RUN: tspecc %s -require=default:100 && %exits 2 tspecc %s -require=intent:most && %exits 2 tspecc %s -require=tuple:5

agent Budget {
  intent Hours { says "hours", "when", "open?" reply "Nine." }
  intent Start { says "start" reply "Go on." }
  intent Middle { says "middle" reply "And?" }
  intent Finish { says "finish" reply "Done." }
  intent Bye { says "bye" reply "Bye." }
  flow Short { either { Hours } or { Bye } }
  flow Long { Start Middle Finish }
}

// The long flow covers 10 obligations in 3 turns, but its first step 3 in 1, and each short one 4.
// THREE: missed {{.*}}: it does not fit the budget of 3 turns
// THREE: Budget: 3 cases, 3 turns (full coverage needs at least 7)
// GREEDY: Budget: {{[0-9]}} cases, 3 turns
// AMPLE: Budget: 5 cases, 7 turns (the fewest possible)

// ORDER: case "Long
// ORDER: user "hours"
// ORDER: user "bye"
// ORDER: user "when"

// GATE: error: intent coverage is 60% (3 of 5), below the required 100% [below-threshold]
