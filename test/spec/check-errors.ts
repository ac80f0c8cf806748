// RUN: %exits 1 tspecc %s | FileCheck %s --implicit-check-not=error:

agent Shop {
  entity Size { "small" | "little", "large" }
  entity Size { "huge" }
  // CHECK: :[[@LINE-1]]:10: error: the entity 'Size' is declared twice [redefinition]
  // CHECK: :[[@LINE-3]]:10: note: the first declaration is here
  entity Code { matches "[a-" }
  // CHECK: :[[@LINE-1]]:25: error: invalid pattern: {{.*}} [invalid-pattern]
  var total: int = "none"
  // CHECK: :[[@LINE-1]]:20: error: expected a number, found text [type-mismatch]

  intent Order {
    required size: Size
    optional count: int(3..1)
    // CHECK: :[[@LINE-1]]:25: error: the range is empty
    optional day: dat ask "When?"
    // CHECK: :[[@LINE-1]]:19: error: unknown type 'dat'; did you mean 'date'?
    // CHECK: :[[@LINE-2]]:23: error: an optional parameter is never asked for
    says "a {sise} one", "brace {", " ", "\q"
    // CHECK: :[[@LINE-1]]:14: error: unknown parameter 'sise'; did you mean 'size'?
    // CHECK: :[[@LINE-2]]:33: error: expected a placeholder
    // CHECK: :[[@LINE-3]]:37: error: this string cannot be blank
    // CHECK: :[[@LINE-4]]:43: error: unknown escape
    says in "fr" "bonjour"
    // CHECK: :[[@LINE-1]]:10: error: the agent's 'language' line does not list 'fr'
    reply "{totl}"
    // CHECK: :[[@LINE-1]]:13: error: unknown placeholder 'totl'; did you mean 'total'?
  }

  on Order when size == "little" { goto Nowhere }
  // CHECK: :[[@LINE-1]]:25: error: 'little' is not a value of Size
  // CHECK: note: it is a synonym; expressions see the value 'small'
  // CHECK: :[[@LINE-3]]:41: error: unknown state 'Nowhere'
  on Order when total + 1 { set total = true }
  // CHECK: :[[@LINE-1]]:17: error: expected a truth value, found a number
  // CHECK: :[[@LINE-2]]:41: error: expected a number, found a truth value

  flow Again { Order include Again }
  // CHECK: :[[@LINE-1]]:22: error: the flow 'Again' includes itself
}

extend Shop { intent Gone { reply "x" } }
// CHECK: :[[@LINE-1]]:22: error: unknown intent 'Gone'
// CHECK: note: 'extend' only adds to what Shop has

known "BUG-1" phrase Shop.Order "no such thing"
// CHECK: :[[@LINE-1]]:33: error: there is no such phrase

test Backwards { bot "hello" }
// CHECK: :[[@LINE-1]]:18: error: a test starts with the user's turn
