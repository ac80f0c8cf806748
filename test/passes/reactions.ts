// RUN: tspecc %s -print-after=synthesise,measure | FileCheck %s --implicit-check-not=missed
// RUN: %support/round-trip.sh %s %t
// RUN: %botium %s --cores=current

agent Lift {
  var floor: int = 0

  intent Call { says "call the lift" }
  intent Floor { answer optional number: int(1..9) says "{number}" }
  intent Help { says "help" reply "Say a floor." }

  state Lobby { on Call { goto Cabin } }
  state Inside { on Help {} }
  state Cabin in Inside {
    then when floor > 5 { reply "Going up to {floor}." log action "express" end }
    then when floor > 0 { reply "Floor {floor}." end }
    then { reply "Which floor?" }
    on Floor { set floor = number }
  }
}

// Both sides of the reaction's boundary are tried, and a state inherits the handlers around it.
// CHECK-DAG: bot "Going up to 6."
// CHECK-DAG: bot "Floor {{[1-5]}}."
// CHECK-DAG: bot "Say a floor."
