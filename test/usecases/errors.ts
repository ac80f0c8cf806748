// RUN: %exits 1 tspecc %s | FileCheck %s --implicit-check-not=error:

agent Bot { intent Hi { optional n: int says "hi {n}" reply "Hello." } }

usecase Faulty {
  actors User
  precondition "Signed in"
  main {
    // CHECK: [[@LINE+1]]:8: error: unknown actor 'Usr'
    a: Usr "opens it"
    // CHECK: [[@LINE+1]]:5: error: the label 'a' is declared twice
    a: User "greets"
    // CHECK: [[@LINE+1]]:{{.*}} [type-mismatch]
    b: User "greets" as Hi(n = "x")
    // CHECK: [[@LINE+1]]:13: error: unknown use case 'Faulti'
    include Faulti
  }
  // CHECK: [[@LINE+1]]:22: error: a range runs forward within one flow
  alternative "A" at b..a {
    // CHECK: [[@LINE+1]]:{{.*}} error: there is no such precondition
    given "Not yet" instead of "Signed on"
    // CHECK: [[@LINE+1]]:12: error: unknown step 'c'
    resume c
    // CHECK: [[@LINE+1]]:5: error: the flow has already ended
    system "goes on"
  }
}

// CHECK: [[@LINE+1]]:9: error: the use case has no 'main' flow
usecase Empty { title "Nothing" }
