// Flows that start alike share their steps; a bounded repeat is written out and is no loop.
// RUN: tspecc %s -print-after=analyse | FileCheck %s --implicit-check-not=path: --implicit-check-not=loop: --implicit-check-not=flow:
// RUN: tspecc %s -print-after=measure | count 0

agent Flows {
  intent Hi { says "hi" reply "hello" }
  intent A { says "a" reply "A" }
  intent B { required n: int ask "How many?" says "b", "b {n}" reply "B" }
  intent C { says "c" reply "C" }

  flow First { Hi repeat 1..2 { A } }
  flow Second { Hi repeat 1.. { B } C }
}

// CHECK: flow:Hi
// CHECK: loop:B > B x0
// CHECK: loop:B > B x1
// CHECK: loop:B > B x2
// CHECK: path:Hi > First.A > First.A#2
// CHECK: path:Hi > B > C
// CHECK: path:Hi > B(-n) > C
// CHECK: param:B.n given
// CHECK: param:B.n left out
// CHECK: param:B.n asked for
