// RUN: tspecc %s -derive-profiles -emit=spec -o - 2>%t.summary | FileCheck %s
// RUN: FileCheck %s --check-prefix=SUMMARY < %t.summary
// The printed profiles give the same project.
// RUN: rm -rf %t && tspecc %s -emit=spec,sensei -o %t/a && tspecc %t/a/spec/spec.ts -emit=spec,sensei -o %t/b && diff -r %t/a %t/b

agent Shop {
  entity Size { "small", "medium", "large" }
  intent Start { required size: Size ask "Size?" says "a {size} one" reply "One {size}." }
  intent Pay { says "pay" output total: money "The price" reply "It is {total}." }
  intent Hours { says "when are you open" reply "Always." }
  intent Close { says "close my account" reply "Closed." }
  flow Order { Start Pay }
  flow Info { Hours }
  flow Leave { Close }
  exclude Close because "it cannot be undone"
}

// CHECK: profile `Shop 1` for Shop {
// CHECK: vary size: Size in ["small", "medium", "large"] invalid "xylophone"
// CHECK: 1. Say in your own words: \"a {size} one\"" as Start(size = size)
// CHECK-NEXT: 2. Say in your own words: \"pay\"" as Pay
// CHECK-NEXT: 3. Say in your own words: \"when are you open\"" as Hours
// CHECK-NEXT: 4. Confirm whatever
// CHECK-NOT: profile

// SUMMARY: Shop: 1 profile, 4 conversations
// SUMMARY: planned, not yet observed: 3 of 4 intents, 1 of 1 parameter, 3 of 3 entity values
