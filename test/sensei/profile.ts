// RUN: tspecc %s -emit=sensei -o - | %golden %S/expected/profile.txt
// RUN: rm -rf %t && tspecc %s -emit=spec,sensei -o %t/a && tspecc %t/a/spec/spec.ts -emit=spec,sensei -o %t/b && diff -r %t/a %t/b
// RUN: tspecc %s -O0 -emit=sensei -o %t/all 2>&1 | FileCheck %s
// CHECK: Cafe: 1 profile, 11 conversations

agent Cafe {
  fallback "Say that again?"
  entity Drink { "tea", "C1": "coffee" | "espresso" }
  entity Extra { "milk", "sugar" }
  intent Order {
    required drink: Drink ask "Which drink?"
    optional cups: int(1..2)
    says "{cups} {drink}"
    output total: money
    reply "{cups} of {drink}: {total}"
  }
}

profile Regular for Cafe {
  role "A regular"
  context "It is early."
  language "en", "Spanish"
  persona formal
  style long_phrases, single_question
  llm "gpt-4o" temperature 0.2
  vary drink: Drink invalid "beer"
  vary cups: int(1..2)
  vary extras: [Extra]
  where not (drink == "tea" and count(extras) == 2)
  strength 2
  goals "Order {cups} cups of {drink}" as Order(cups = cups), "Ask for {extras}"
  turns 8 or fewer
  output total: money "The price"
  check for a, b when a.drink == b.drink and a.cups > b.cups then a.total > b.total
}
