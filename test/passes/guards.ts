// RUN: tspecc %s -print-after=synthesise | FileCheck %s
// RUN: tspecc %s -print-after=measure | FileCheck %s --check-prefix=GAPS --implicit-check-not=missed --implicit-check-not=undecided
// RUN: %botium %s --cores=current

agent Guards {
  fallback "Not now."
  var signedIn: bool = false
  var knocks: int = 0
  var credit: int = unknown "the ledger"

  intent Pay { required amount: int says "pay {amount}" }
  intent SignIn { says "sign in" reply "Signed in." }
  intent Secret { says "secret" reply "Psst." }
  intent Knock { says "knock" set knocks = knocks + 1 }
  intent Borrow { says "borrow" reply "Lent." }
  intent Repay { says "repay" reply "Repaid." }

  // A comparison is tested at its boundary.
  // CHECK-DAG: user "pay 100"
  // CHECK-DAG: user "pay 101"
  on Pay when amount > 100 { reply "Too much." }
  on Pay when amount > 200 { reply "Far too much." }
  on Pay { reply "Paid." }
  // GAPS-DAG: unreachable transition:any.Pay#2 when amount > 200 is true

  // A step that waits on another flow gets a lead-in, and is also tried without.
  // CHECK-DAG: bot "Psst."
  // CHECK-DAG: bot "Not now."
  on SignIn { set signedIn = true }
  on Secret when signedIn {}

  // CHECK-DAG: bot "Come in."
  on Knock when knocks >= 5 { reply "Come in." }
  on Knock { reply "Silence." }

  // A case stops at an unknown that decides the next step. The phrases are still probed.
  // GAPS-DAG: blocked intent:Borrow: a guard reads 'credit', whose value comes from 'the ledger'; extend Guards { var credit: int = 1 }
  // GAPS-DAG: blocked intent:Repay: it waits on Borrow; a guard reads 'credit'
  // CHECK-DAG: user "repay" as Repay
  state Start { on Borrow when credit > 0 { goto Owing } }
  state Owing { on Repay { end } }
}
