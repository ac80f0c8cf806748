version: "3.1"
nlu:
- intent: greet
  examples: |
    - hello
    - hi there
    - good morning
    - hey
- intent: goodbye
  examples: |
    - bye
    - goodbye
    - see you later
- intent: order_cake
  examples: |
    - I want to order a cake
    - can I order a cake
    - I need a birthday cake
    - I want a [chocolate](flavour) cake
    - can I order a [lemon](flavour) cake
    - I need a [carrot](flavour) cake
    - I want a [small](size) cake
    - can I order a [large](size) cake
    - I want a [large](size) [chocolate](flavour) cake
    - I need a [small](size) [lemon](flavour) cake
- intent: inform
  examples: |
    - [chocolate](flavour)
    - [lemon](flavour) please
    - make it [carrot](flavour)
    - [cocoa]{"entity": "flavour", "value": "chocolate"} please
    - [small](size)
    - [large](size) please
    - make it [big](size)
- intent: affirm
  examples: |
    - yes
    - sure
    - yes of course
- intent: deny
  examples: |
    - no
    - no thanks
    - rather not
- intent: stop
  examples: |
    - stop
    - cancel that
    - forget it
- intent: complain
  examples: |
    - my bread was stale
    - I have a complaint
    - the buns were burnt
- intent: track_order
  examples: |
    - is my order ready
    - where is my order
    - track my order
- intent: faq/hours
  examples: |
    - when are you open
    - what are your opening hours
- intent: faq/allergies
  examples: |
    - do you use nuts
    - is it safe with an allergy
- synonym: large
  examples: |
    - big
