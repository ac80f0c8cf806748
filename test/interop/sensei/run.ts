// The real SENSEI plays both profiles, and its checker judges the logs.
// RUN: rm -rf %t && mkdir %t
// RUN: %sensei/simulate.py %s %s %t/right | FileCheck %s --check-prefix=RIGHT --implicit-check-not='{{ 0 pass|[1-9] fail}}'
// RUN: tspecc %s -measure=%t/right/sensei/output -require=goal:100,value:100 2>&1 | FileCheck %s --check-prefix=SEEN

// The wrong bot gives drinks away, confirms the wrong size, and sells a size that is not on offer.
// RUN: sed -e 's/price + 2.50 \* cans$/price/' -e 's/One {size} pizza\./One small pizza./' -e 's/"large" | "big"/&, "huge"/' -e 's/ invalid "huge"//' %s > %t/wrong.ts
// RUN: %sensei/simulate.py %s %t/wrong.ts %t/wrong | FileCheck %s --check-prefix=WRONG

agent Shop {
  fallback "Pardon me?"
  entity Size { "small", "large" | "big" }
  var price: money = 0

  intent Order {
    required size: Size ask "Which size?"
    says "A {size} pizza"
    set price = if size == "large" then 12 else 8
    reply "One {size} pizza."
    reply "The {size} ones are good today."
  }
  intent Drinks {
    required cans: int(1..2) ask "How many?"
    says "And {cans} cans"
    set price = price + 2.50 * cans
    reply "That comes to {price}."
  }
  // Text that would end a Python string, or run, if a rule held it as code.
  intent Hours { says "When do you open?" reply "At 1:30 \"sharp\" ''' + str(1/0) + \\ (.*" }
  flow Main { Order Drinks }
  flow Info { Hours }
}

profile Buyer for Shop {
  vary size: Size invalid "huge"
  vary cans: int(1..2)
  strength 2
  goals "Say \"A {size} pizza\"" as Order(size = size), "Say \"And {cans} cans\"" as Drinks
  turns 3
  output total: money "The price of the order"
  check total == (if size == "large" then 12 else 8) + 2.50 * cans
  check for a, b when a.size == b.size and a.cans > b.cans then a.total > b.total
}

profile Asker for Shop {
  goals "Say \"When do you open?\"" as Hours
  turns 1
}

// RIGHT: Asker--Hours-reply-1: 1 pass, 0 fail
// RIGHT: Buyer--Drinks-reply-1: 4 pass, 0 fail
// RIGHT: Buyer--Order-reply-1: 4 pass, 0 fail
// RIGHT: Buyer--check-1: 4 pass, 0 fail
// RIGHT: Buyer--check-2: 12 pass, 0 fail
// RIGHT: Buyer--size-is-refused: 1 pass, 0 fail

// SEEN: Shop: measured 6 cases
// SEEN: goal 3/3 100%
// SEEN: value 5/5 100%

// WRONG: Asker--Hours-reply-1: 1 pass, 0 fail
// WRONG: Buyer--Order-reply-1: 2 pass, 2 fail
// WRONG: Buyer--check-1: 0 pass, 4 fail
// WRONG: Buyer--check-2: 10 pass, 2 fail
// WRONG: Buyer--size-is-refused{{.*}}: 0 pass, 1 fail
