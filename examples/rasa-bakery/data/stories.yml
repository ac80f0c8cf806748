version: "3.1"
stories:
- story: complaint after a greeting
  steps:
  - intent: greet
  - action: utter_greet
  - intent: complain
  - action: utter_sorry
  - checkpoint: offered
- story: complaint at once
  steps:
  - intent: complain
  - action: utter_sorry
  - checkpoint: offered
- story: voucher taken
  steps:
  - checkpoint: offered
  - intent: affirm
  - action: utter_voucher
- story: call taken
  steps:
  - checkpoint: offered
  - intent: deny
  - action: utter_ask_call
  - intent: affirm
  - action: utter_will_call
- story: nothing taken
  steps:
  - checkpoint: offered
  - intent: deny
  - action: utter_ask_call
  - or:
    - intent: deny
    - intent: stop
  - action: utter_understood
- story: order is ready
  steps:
  - intent: track_order
  - action: action_look_up_order
  - slot_was_set:
    - order_ready: true
  - action: utter_ready
- story: order is not ready
  steps:
  - intent: track_order
  - action: action_look_up_order
  - slot_was_set:
    - order_ready: false
  - action: utter_not_ready
