// RUN: %exits 1 tspecc %s | FileCheck %s --implicit-check-not=error:

component Hub { provides Command }
component Twin { provides a: Command, b: Command }
component Phone { requires Command }
component Watch { requires Command }

scenario Written {
  // CHECK: [[@LINE+1]]:36: error: Watch is not present in this cycle [invalid-assembly]
  learn { present Hub, Phone ideal Watch -> Hub }
  // CHECK: [[@LINE+1]]:41: error: Hub.Command takes only 1 link
  learn { add Watch ideal Phone -> Hub, Watch -> Hub }
  // CHECK: [[@LINE+1]]:17: error: Hub requires nothing that Phone provides; a link goes from the side that requires
  learn { ideal Hub -> Phone }
  // CHECK: [[@LINE+1]]:26: error: several services fit; name them, as in Phone.Command -> Twin.a
  learn { add Twin ideal Phone -> Twin }
  // CHECK: [[@LINE+1]]:3: error: the cycle has no assembly
  evaluate { present Hub }
  // CHECK: [[@LINE+1]]:21: error: Phone is not present
  evaluate { remove Phone }
  // CHECK: [[@LINE+1]]:3: error: a scenario has either cycles or
  always Hub
  // CHECK: [[@LINE+1]]:20: error: a score lies between 0 and 1
  check jaccard >= 70
}

scenario Generated {
  always Hub
  sometimes Phone
  // CHECK: [[@LINE+1]]:19: error: Watch is never present
  prefers Phone > Watch
}
