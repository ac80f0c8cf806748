// Each mistake gives one message, and the statements after it are still checked.
// RUN: %exits 1 tspecc %s | FileCheck %s --implicit-check-not=error:

agent Shop {
  entity Size { "small" "large" }
  // CHECK: syntax-errors.ts:[[@LINE-1]]:25: error: expected {{.*}}, found '"large"' [syntax]
  // CHECK-NEXT: entity Size { "small" "large" }
  // CHECK-NEXT: {{^ +\|                         \^~~~~~~$}}

  intent Order {
    required size: Size
    sayz "hello"
    // CHECK: :[[@LINE-1]]:5: error: unexpected 'sayz'; did you mean 'says'? [syntax]
    required count int
    // CHECK: :[[@LINE-1]]:20: error: expected ':', found 'int'
    says "no end
    // CHECK: :[[@LINE-1]]:10: error: there is no closing " on this line
    says “curly”
    // CHECK: :[[@LINE-1]]:10: error: unexpected character '“'; strings go in straight double quotes
    reply "fine"
  }

  intent end { says "x" }
  // CHECK: :[[@LINE-1]]:10: error: expected a name, found 'end'
  // CHECK: note: 'end' is a keyword; as a name it is written `end`

  flow Main { Ordr }
  // CHECK: :[[@LINE-1]]:15: error: unknown intent 'Ordr'; did you mean 'Order'? [unknown-name]
}
// CHECK: 7 errors
