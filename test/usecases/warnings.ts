// RUN: tspecc %s -emit=uat -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:

usecase First {
  id "UC-1"
  actors User
  vary n: int(1..5)
  main {
    open: User "opens it"
    system "shows {n}"
    // CHECK: [[@LINE+1]]:5: warning: no step says what the system does after this input [missing-result]
    User "closes it"
  }
  // CHECK: [[@LINE+1]]:25: warning: the branch starts from 'opn', but no step has that label; did you mean 'open'? [unknown-step]
  alternative "Typo" at opn { system "beeps" end }
  // CHECK: [[@LINE+1]]:3: warning: the flow does not say whether it ends or resumes
  alternative "Open" after open { system "hums" }
  // CHECK: [[@LINE+1]]:3: warning: the flow never ends: it leads into a circle [endless-flow]
  alternative "Round" after open { spin: system "spins" resume spin }
  // CHECK: [[@LINE+1]]:3: warning: no boundary or listed value of the test data leads through this flow
  exception "Never" after open { when n < 2 and n > 3 system "wonders" end }
}

// CHECK: [[@LINE+1]]:9: warning: two use cases have the id 'UC-1' [duplicate-id]
usecase Second {
  id "UC-1"
  // CHECK: [[@LINE+1]]:10: warning: the flow never ends: Second includes itself
  main { include Second system "stops" }
}
