// A keyword is a plain name before ':', after '.' and in a placeholder. Line breaks mean nothing.
// RUN: tspecc %s -print-after=synthesise | FileCheck %s
// RUN: tspecc %s -print-after=parse | FileCheck %s --check-prefix=SYNTAX

agent `Café 24/7` { entity Größe { "groß" } intent `end` { required state: Größe
  ask "Which?" says "{{a}} {state}" reply
  "{state} \u00e9\t\"q\"" } intent title { says "soft" reply "ok" } }

exclude `Café 24/7`.title because "it costs money"

// CHECK: user "{a} groß"
// CHECK-NEXT: bot "groß é\t\"q\""
// CHECK-NOT: soft

// SYNTAX: Parameter required :
// SYNTAX-NEXT: Name state
// SYNTAX: comment at {{.*}}names.ts:1:1
// SYNTAX: reference Größe at {{.*}}names.ts:5:76 to {{.*}}names.ts:5:28
