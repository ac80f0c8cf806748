// RUN: %exits 1 tspecc %s | FileCheck %s --implicit-check-not=error:

agent Cafe {
  entity Drink { "tea", "coffee" }
  intent Order { required drink: Drink ask "Which?" says "{drink}" reply "Fine." }
}

profile Faulty for Cafe {
  // CHECK: [[@LINE+1]]:11: error: unknown persona 'impatiant'
  persona impatiant
  // CHECK: [[@LINE+1]]:{{.*}} error: this is a literal of Drink, so the bot would not refuse it
  vary drink: Drink invalid "Tea"
  vary cups: int(1..3)
  // CHECK: [[@LINE+1]]:{{.*}} error: unknown variable 'drinks'
  goals "Order {drinks}",
    // CHECK: [[@LINE+1]]:{{.*}} error: the parameter takes Drink, not int(1..3)
    "Order {cups}" as Order(drink = cups)
  output total: money
  // CHECK: [[@LINE+1]]:{{.*}} error: {{.*}}'total'
  where total > 1
  // CHECK: [[@LINE+1]]:{{.*}} error: {{.*}}beer
  check drink == "beer"
  // CHECK: [[@LINE+1]]:{{.*}} error: {{.*}}[type-mismatch]
  check total + 1
}

profile Silent for Cafe {
  // CHECK: [[@LINE+1]]:8: error: no goal mentions 'drink'
  vary drink: Drink
  goals "Order something"
}
