// RUN: tspecc %s -print-after=synthesise 2> %t.err > %t.out
// RUN: FileCheck %s < %t.out --implicit-check-not=wipe --implicit-check-not=arsenic
// RUN: grep -c 'user "yo"' %t.out | FileCheck %s --check-prefix=ONCE
// RUN: grep -c 'durian' %t.out | FileCheck %s --check-prefix=TWICE
// RUN: grep -A3 'known "B-1"' %t.out | FileCheck %s --check-prefix=ALONE
// RUN: tspecc %s -print-after=measure | FileCheck %s --check-prefix=GAPS --implicit-check-not=missed

agent Marks {
  entity Food { "apple", "durian", "arsenic" }
  intent Hi { says "hi", "yo" reply "hello" }
  intent Eat { required food: Food says "eat {food}" reply "ate {food}" }
  intent Wipe { says "wipe" reply "done" }
  intent Crash { says "crash" reply "oops" }
  intent After { says "after" reply "fine" }
  flow Main { Hi either { Eat } or { Wipe } or { Crash After } }
}

exclude Marks.Wipe because "it deletes data"
exclude literal Food "arsenic" because "it pages the doctor"
known "B-1" phrase Hi "yo"
known "B-2" literal Food "durian"
known "B-3" Crash

// CHECK-DAG: known "B-1"
// CHECK-DAG: known "B-2"
// CHECK-DAG: known "B-3"
// ONCE: 1
// TWICE: 2
// ALONE: user "yo"
// ALONE-NEXT: bot "hello"
// ALONE-NOT: user

// GAPS-DAG: blocked intent:Wipe: excluded: it deletes data
// GAPS-DAG: blocked phrase:Wipe "wipe": excluded: it deletes data
// GAPS-DAG: blocked literal:Food "arsenic": excluded: it pages the doctor
// GAPS-DAG: blocked intent:After: it waits on Crash; behind a known failure: B-3
