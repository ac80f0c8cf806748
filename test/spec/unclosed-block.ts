// RUN: %exits 1 tspecc %s | FileCheck %s --implicit-check-not=error:

agent Shop {
  intent Hello {
    says "hello"

  intent Bye { says "bye" }
  // CHECK: :[[@LINE-1]]:3: error: expected '}'
  // CHECK: :[[@LINE-5]]:16: note: to close this '{'
  flow Main { Hello Bye }
}
