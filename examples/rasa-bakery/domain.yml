version: "3.1"
intents: [greet, goodbye, order_cake, inform, affirm, deny, stop, complain, track_order, faq]
entities: [flavour, size]

slots:
  flavour:
    type: text
    influence_conversation: false
    mappings:
    - type: from_entity
      entity: flavour
  size:
    type: text
    influence_conversation: false
    mappings:
    - type: from_entity
      entity: size
  candles:
    type: bool
    influence_conversation: false
    mappings:
    - type: from_intent
      intent: affirm
      value: true
      conditions:
      - {active_loop: cake_form, requested_slot: candles}
    - type: from_intent
      intent: deny
      value: false
      conditions:
      - {active_loop: cake_form, requested_slot: candles}
  order_ready:
    type: bool
    mappings:
    - type: custom

forms:
  cake_form:
    required_slots: [flavour, size, candles]

actions: [action_look_up_order]

responses:
  utter_greet:
  - text: Welcome to the bakery!
  - text: Hello, this is the bakery.
  utter_goodbye:
  - text: "Goodbye!\n\nCome again soon."
  utter_ask_flavour:
  - text: Which flavour would you like?
  utter_ask_size:
  - text: How big should the {flavour} cake be?
  utter_ask_candles:
  - text: Would you like candles?
    buttons:
    - {title: "Yes", payload: /affirm}
    - {title: "No", payload: /deny}
  utter_ordered:
  - text: One {size} {flavour} cake with candles is on its way.
    condition:
    - {type: slot, name: candles, value: true}
  - text: One {size} {flavour} cake is on its way.
  utter_cancelled:
  - text: I have cancelled the order.
  utter_sorry:
  - text: I am sorry to hear that. Would you like a voucher?
  utter_voucher:
  - text: Show the word CRUMBS at the counter.
  utter_ask_call:
  - text: Shall the baker call you instead?
  utter_will_call:
  - text: The baker will call you today.
  utter_understood:
  - text: All right.
  utter_ready:
  - text: Your cake is ready.
  utter_not_ready:
  - text: Your cake is still in the oven.
  utter_faq/hours:
  - text: We are open from 7 to 18.
  utter_faq/allergies:
  - text: All our cakes may hold traces of nuts.
