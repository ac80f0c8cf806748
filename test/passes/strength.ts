// RUN: tspecc %s -strength=2 -print-after=measure 2> %t.err | FileCheck %s --implicit-check-not=tuple:
// RUN: FileCheck %s --check-prefix=SUMMARY < %t.err
// RUN: %botium %s -strength=2 --cores=current

agent Pizza {
  fallback "We cannot make that."
  entity Size { "small" | "little", "medium", "large" }
  entity Topping { "ham", "olives" }
  var chosen: Size

  intent Order { required size: Size ask "Size?" says "a {size} pizza" set chosen = size reply "{size}." }
  intent Add {
    required topping: Topping ask "Which?"
    optional portions: int(2..3)
    optional spicy: bool
    when not (chosen == "small" and portions == 3)
    says "{portions} of {topping}", "{topping}, spicy {spicy}"
    reply "{topping}."
  }
  flow Main { Order Add }
}

// A guard forbids one pair, across two steps, and no phrase has both optional parameters.
// CHECK: unreachable tuple:Order.size = "small", Add.portions = 3: a guard forbids
// CHECK-COUNT-4: unreachable tuple:Add.portions = {{2|3}}, Add.spicy = {{true|false}}
// SUMMARY: tuple 25/25 100% 5 unreachable
