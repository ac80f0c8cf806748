// RUN: tspecc %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 tspecc %s -Werror=dead-end -Wno-missing-prompt | FileCheck %s --check-prefix=FLAGS --implicit-check-not=missing-prompt
// FLAGS: error: nothing can be said

agent Faults {
  entity Pizza { "margherita", "marinara", "calzone" | "calzoni", "size 1000", "size 1001" }
  entity Special { "margarita", "marinaras" }
  // CHECK: :[[@LINE-1]]:20: warning: "margarita" is nearly "margherita", but stands for another value [similar-literals]
  var name: text
  var open: bool = true

  intent Order {
    required pizza: Pizza
    // CHECK: :[[@LINE-1]]:14: warning: the required parameter 'pizza' of 'Order' has no prompt [missing-prompt]
    optional day: date
    says "order {pizza}"
    reply "{pizza} for {name}"
    // CHECK: :[[@LINE-1]]:5: warning: the reply shows 'name', which nothing sets [unset-value]
    reply "on {day}"
    // CHECK: :[[@LINE-1]]:5: warning: the reply shows 'day', which no phrase gives and nothing asks for [unset-value]
  }
  intent Forgotten { says "forgotten" reply "x" }
  // CHECK: :[[@LINE-1]]:10: warning: no flow or state takes the intent 'Forgotten' [unreachable-intent]
  intent Hidden { says "hidden" reply "y" }
  // CHECK: :[[@LINE-1]]:10: warning: no conversation reaches the intent 'Hidden' [unreachable-intent]
  intent Survey { says "survey" reply "Did you like it?" sets answer }
  // CHECK: :[[@LINE-1]]:33: warning: 'Survey' asks a question, but no intent needs the context 'answer' {{.*}} [dead-end]

  state Start {
    on Order when open { goto Waiting }
    on Order { reply "We are closed." }
    // CHECK: :[[@LINE-1]]:8: warning: this handler is never taken{{.*}} [unreachable-handler]
  }
  state Waiting {}
  // CHECK: :[[@LINE-1]]:9: warning: nothing can be said in the state 'Waiting' [dead-end]
  state Island { on Hidden { end } }
  // CHECK: :[[@LINE-1]]:9: warning: no conversation reaches the state 'Island' [unreachable-state]
}
