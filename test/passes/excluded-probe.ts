// A phrase is not even probed where only excluded steps take it.
// RUN: tspecc %s -emit=botium -o - | FileCheck %s --implicit-check-not=wipe

agent Admin {
  intent Enter { says "admin" reply "Careful." }
  intent Wipe { says "wipe it" reply "Gone." }
  state Home { on Enter { goto Danger } }
  state Danger { on Wipe { end } }
  intent Hi { says "hi" reply "Hello." }
  on Hi {}
  exclude state Danger because "it deletes data"
}

// CHECK: Hello.
