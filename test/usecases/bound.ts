// RUN: tspecc %s -print-after=synthesise 2>&1 | FileCheck %s
// RUN: %botium %s --cores=current
// RUN: tspecc %s -emit=sensei -o - | FileCheck %s --check-prefix=SENSEI
// RUN: tspecc %s -emit=uat -o %t && python %S/Inputs/show.py %t/uat/uat.json | FileCheck %s --check-prefix=UAT
// RUN: %support/round-trip.sh %s %t.trip

agent Cafe {
  entity Drink { "tea", "C1": "coffee" }
  intent Order { required drink: Drink ask "Which?" says "a drink" reply "One {drink}." }
  intent Pay { says "pay" reply "Thanks." }
  flow Main { Order Pay }
  intent Hours { says "hours" reply "Always." } flow Other { Hours }
}

usecase Buy {
  actors Guest
  vary drink: Drink
  main {
    order: Guest "orders {drink}" as Order(drink = drink)
    Guest "pays" as Cafe.Pay
  }
  alternative "Pays first" at order {
    Guest "pays at once" as Pay
    end
  }
}

// CHECK-DAG: bound.ts:23:5: warning: no conversation goes through this step: {{.*}} [unplayable-use-case]
// CHECK-DAG: case "Buy/main 1"
// CHECK-DAG: case "Buy/main 2"
// CHECK-DAG: user "coffee" as Order

// SENSEI: sensei/profiles/Buy-main.yml
// SENSEI: - "1. The Guest orders the drink; the drink is {{[{][{]}}drink}}"
// SENSEI: - "tea"
// SENSEI-NEXT: - "coffee"

// UAT: Buy TA-001 P N Buy/main
// UAT-NEXT: Guest orders <drink> => Cafe says "One <drink>."
// UAT: Cafe.Other TA-001 P N
// UAT-NEXT: User says "hours" => Cafe says "Always."
