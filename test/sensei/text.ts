// RUN: tspecc %s -emit=sensei -o - 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARN < %t

agent Bot {
  fallback "?"
  intent Hi { says "hi" reply "\"); __import__('os') #" }
}

profile Awkward for Bot {
  role "A {{curly}} user"
  vary class in ["no", "010", "null"]
  vary odd in ["1:30", "Acme Company(UK)", "{{{{odd}}}} \"é\" # \\"]
  strength 0
  goals "Note: say {class} and {odd} in {{braces}}" as Hi
  output `the sum`: int "A {{sum}}"
  check `the sum` > 0 or odd == "1:30"
}

// CHECK: role: "A {{[{][{]}}curly}} user"
// CHECK: - "Note: say {{[{][{]}}class_}} and {{[{][{]}}odd}} in (braces)"
// CHECK: - "no"
// CHECK: - "Acme Company (UK)"
// CHECK: fallback: "Sorry, I do not understand."
// CHECK: - "the_sum":
// CHECK: _loosely("\"); __import__('os') #")
// CHECK: _number(conv[0].the_sum)

// WARN: text.ts:12:8: warning: SENSEI would read "Acme Company(UK)" as an instruction, so it is written "Acme Company (UK)" [altered-text]
