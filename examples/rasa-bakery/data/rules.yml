version: "3.1"
rules:
- rule: say goodbye
  steps:
  - intent: goodbye
  - action: utter_goodbye
- rule: answer questions
  steps:
  - intent: faq
  - action: utter_faq
- rule: start an order
  steps:
  - intent: order_cake
  - action: cake_form
  - active_loop: cake_form
- rule: finish an order
  condition:
  - active_loop: cake_form
  steps:
  - action: cake_form
  - active_loop: null
  - action: utter_ordered
- rule: cancel an order
  condition:
  - active_loop: cake_form
  steps:
  - intent: stop
  - action: action_deactivate_loop
  - active_loop: null
  - action: utter_cancelled
