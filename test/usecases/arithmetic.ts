// RUN: tspecc %s -emit=gherkin -print-after=measure -o - | FileCheck %s

// CHECK: missed branch:Order/never
usecase Order {
  actors Client
  vary count: int(1..100)
  vary price: int(1..100)
  main {
    ask: Client "orders {count} at {price}"
    system "confirms"
  }
  // CHECK: Scenario Outline: Dozen
  // CHECK: | count | price |
  // CHECK-NEXT: | 12 |
  alternative "Dozen" after ask { when count * 3 == 36 system "offers a box" end }
  // CHECK: Scenario Outline: Total
  // CHECK: | count | price |
  // CHECK-NEXT: | 100 | 100 |
  alternative "Total" after ask { when count * price > 9000 system "asks for a deposit" end }
  alternative "Never" after ask { when count > 5 and count < 3 system "is puzzled" end }
}
