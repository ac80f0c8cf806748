// Many types may follow the same words. Each text still reaches its own intent.
// RUN: tspecc %s -print-after=synthesise,measure > %t.out
// RUN: FileCheck %s < %t.out --implicit-check-not=missed --implicit-check-not='"get orange"'
// RUN: %botium %s --cores=current

agent Shop {
  entity Fruit { "apple", "apple pear", "orange" }
  entity Colour { "blue", "orange" }
  entity Cake { "apple pie" }
  entity Tool { "saw" }
  entity Tree { "oak" }
  entity Code { matches "[A-Z]\d{3}" }
  intent Eat { optional it: Fruit says "get {it}" reply "Eat {it}." }
  intent Paint { optional it: Colour says "get {it}" reply "Paint it {it}." }
  intent Bake { optional it: Cake says "get {it}" reply "Bake {it}." }
  intent Cut { optional it: Tool says "get {it}" reply "Cut with {it}." }
  intent Plant { optional it: Tree says "get {it} now" reply "Plant {it}." }
  intent Count { optional it: int(7..7) says "get {it}" reply "Count to {it}." }
  intent Find { optional it: Code says "get {it}" reply "Find {it}." }
}

// CHECK-DAG: bot "Eat apple."
// CHECK-DAG: bot "Eat apple pear."
// CHECK-DAG: bot "Paint it blue."
// CHECK-DAG: bot "Bake apple pie."
// CHECK-DAG: bot "Cut with saw."
// CHECK-DAG: bot "Plant oak."
// CHECK-DAG: bot "Count to 7."
// CHECK-DAG: bot "Find {{[A-Z][0-9]+}}."
// CHECK-DAG: blocked literal:Colour "orange"
