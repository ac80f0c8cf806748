// RUN: %exits 1 tspecc %s | FileCheck %s --implicit-check-not=error:
import "fipa"

// CHECK: :[[#@LINE+1]]:{{.*}} error: unknown type 'txt'
concept A { name: txt }
// CHECK: :[[#@LINE+1]]:{{.*}} error: int does not take 'matches'
concept B { n: int matches "1" }
// CHECK: :[[#@LINE+1]]:{{.*}} error: 12 is above 9
concept C { n: int(0..9) in [1, 12] }
concept D { n: int(0..9) }
// CHECK: :[[#@LINE+1]]:{{.*}} error: no value meets all restrictions of E.n
concept E is D { n: int(10..) }
// CHECK: :[[#@LINE+1]]:{{.*}} error: F cannot be a kind of F
concept F is F {}
// CHECK: :[[#@LINE+1]]:{{.*}} error: G.inner cannot be required
concept G { inner: G }
// CHECK: :[[#@LINE+1]]:{{.*}} error: unknown name 'd.m'
concept H { d: D  other: text  where d.m > 1 }

// CHECK: :[[#@LINE+1]]:{{.*}} error: a protocol's first state
protocol Backwards { state S { receive inform end } }

actor X {
  serves S: Request {
    content text
    // CHECK: :[[#@LINE+1]]:{{.*}} error: unknown act 'cfp'
    on cfp D {}
    // CHECK: :[[#@LINE+1]]:{{.*}} error: 'content text' carries one value
    on request H {}
    // CHECK: :[[#@LINE+1]]:{{.*}} error: expected a number, found text
    on request D { reply inform D(n = "one") }
  }
  // CHECK: :[[#@LINE+1]]:{{.*}} error: unknown goal 'Missing'
  goal Whole { all of Missing }
}

// CHECK: :[[#@LINE+1]]:{{.*}} error: a conversation starts with
test Early { send request }
// CHECK: :[[#@LINE+1]]:{{.*}} error: unknown property 'm'
test Typo { with X.S send request D(m = 1) }
