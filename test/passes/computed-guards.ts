// RUN: tspecc %s -emit=botium -o - -print-after=measure 2>&1 | FileCheck %s --implicit-check-not=unreachable

agent Sums {
  entity Topping { "ham", "egg" }
  intent Twice { required a: int(1..100) ask "a?" says "twice {a}" }
  intent Apart { required s: int ask "s?" required y: int ask "y?" says "from {s} to {y}" }
  intent Narrow { required x: number ask "x?" says "narrow {x}" }
  intent Both { required t: [Topping] ask "t?" says "with {t} and {t}" }
  on Twice when a * 2 == 50 { reply "Half of fifty." }
  on Apart when y == s + 10 { reply "Ten apart." }
  on Narrow when x > 0.1 and x < 0.101 { reply "Between." }
  on Both when "ham" in t and "egg" in t { reply "Breakfast." }
}

// CHECK-DAG: undecided {{.*}}Both{{.*}}among the values that were tried
// CHECK-DAG: twice 25
// CHECK-DAG: Ten apart.
// CHECK-DAG: narrow 0.1005
