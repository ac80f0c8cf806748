// What Botium cannot carry gets a diagnostic.
// RUN: tspecc %s -emit=botium -o %t 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: tspecc %s -emit=botium -o %t -botium-format=txt 2>&1 | FileCheck %s --check-prefixes=CHECK,TXT

agent Odd {
  intent Tab { says "a\tb" reply "ok" }
  // CHECK: :[[@LINE-1]]:21: warning: Botium cannot send "a\tb" as it is{{.*}}; "a b" is sent [altered-text]
  intent Break { says "c\nd" reply "ok" }
  // TXT: :[[@LINE-1]]:23: warning: Botium cannot send "c\nd" as it is from a text file
  intent Button { says "e" reply "ok" buttons "$date" }
  // CHECK: :[[@LINE-1]]:28: warning: Botium would change "$date" before comparing it
  intent Letters { says "f" reply matches "\pL+ ok" }
  // CHECK: :[[@LINE-1]]:29: warning: Botium runs patterns in JavaScript, which reads '\p' in another way
}
