// Users' text arrives and is compared unchanged, in both spellings and both cores.
// RUN: %botium %s --sent %t.json
// RUN: %botium %s --sent %t.txt -botium-format=txt
// RUN: FileCheck %s --match-full-lines < %t.json.current
// RUN: diff %t.json.current %t.json.older && diff %t.json.current %t.txt.current && diff %t.json.current %t.txt.older

agent `#bot $date` {
  intent A { says "!wow" reply "!wow" }
  intent B { says "PAUSE the music" reply "PAUSE the music" }
  intent C { says "$date" reply "$date and $env(HOME)" }
  intent D { says "a*b" reply "*" | "a*b" }
  intent E { says "#bot" reply "#bot" }
  intent F { says "?what" reply "?maybe" }
  intent G { says "constructor of things" reply "TEXT me back" }
  intent H { says "{{\"a\": 1}}" reply "{{\"a\": 1}}" }
  intent I { says "a|b & <c> 'd' \\ %s {{{{x}}}}" reply "a|b &amp; <b>" }
  intent J { says "INCLUDE tax" reply "two\nlines " }
  intent K { says "日本語 😀" reply "日本語 😀" }
  intent L { says "__proto__" output n: int reply "(1+1) [x] $5.00 ^ {n}?" }
  intent `M | n` { says "42" }
}

// CHECK: "!wow",
// CHECK-NEXT: "#bot",
// CHECK-NEXT: "$date",
// CHECK-NEXT: "42",
// CHECK-NEXT: "?what",
// CHECK-NEXT: "INCLUDE tax",
// CHECK-NEXT: "PAUSE the music",
// CHECK-NEXT: "__proto__",
// CHECK-NEXT: "a*b",
// CHECK-NEXT: "a|b & <c> 'd' \\ %s {{[{][{]x[}][}]}}",
// CHECK-NEXT: "constructor of things",
// CHECK-NEXT: "{\"a\": 1}",
// CHECK-NEXT: "日本語 😀"
