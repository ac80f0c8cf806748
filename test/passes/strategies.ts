// RUN: tspecc %s -emit=botium -o %t -O0 2>&1 | FileCheck %s -DCASES=30
// RUN: tspecc %s -emit=botium -o %t -path=factoring 2>&1 | FileCheck %s -DCASES=29
// RUN: tspecc %s -emit=botium -o %t -param=basic 2>&1 | FileCheck %s -DCASES=20
// RUN: tspecc %s -emit=botium -o %t -param=covering 2>&1 | FileCheck %s -DCASES=45
// RUN: tspecc %s -emit=botium -o %t -literal=single 2>&1 | FileCheck %s -DCASES=6
// RUN: tspecc %s -emit=botium -o %t -literal=covering 2>&1 | FileCheck %s -DCASES=14
// RUN: tspecc %s -emit=botium -o %t -path=factoring -param=basic -literal=single 2>&1 | FileCheck %s -DCASES=2
// RUN: %exits 2 tspecc %s -path=factoring -O2
// RUN: %botium %s -param=covering --cores=current

// Each of First and Second can be said in 5 ways, or with a colour in 4. The routes are First Second
// and First Third.
agent Strategies {
  entity Colour { "red", "green", "blue", "black" }
  intent First { optional colour: Colour says "one", "one {colour}" reply "first" }
  intent Second { optional colour: Colour says "two", "two {colour}" reply "second" }
  intent Third { says "three" reply "third" }
  flow Main { First either { Second } or { Third } }
}

// CHECK: Strategies: [[CASES]] cases
// CHECK-NEXT: -O2 would take 4 cases, 7 turns
