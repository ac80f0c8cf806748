version: "3.1"
stories:
- story: a voucher settles it
  steps:
  - user: the buns were burnt
    intent: complain
  - action: utter_sorry
  - user: sure
    intent: affirm
  - action: utter_voucher
