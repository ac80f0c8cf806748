// RUN: python %S/Inputs/talk.py %s | FileCheck %s

agent Desk {
  fallback "Pardon?"
  entity Room { "attic" | "loft" }
  intent Book {
    required room: Room ask "Which room?"
    optional guests: int(1..9)
    says "book a room", "book the {room} for {guests}"
    output price: money
    reply unknown "the booking system"
  }
  intent Help { says "help" reply "One" reply "Two" buttons "More" }
}

// CHECK: [{"recipient_id":"ann","text":"Which room?","intent":"Book"}]
// Each sender has a conversation of their own.
// CHECK-NEXT: [{"recipient_id":"bob","text":"Pardon?","intent":"fallback"}]
// CHECK-NEXT: "text":"Which room?"
// An unknown reply is one message with sample values.
// CHECK-NEXT: [{"recipient_id":"ann","text":"Book (room: attic, price: $12.50)","intent":"Book"}]
// CHECK-NEXT: "text":"Book (room: attic, guests: 7, price
// CHECK-NEXT: "text":"Pardon?"
// CHECK-NEXT: "text":"One"{{.*}}"text":"Two","intent":"Help","buttons":[{"title":"More","payload":"More"}]
// CHECK-NEXT: "intent":{"name":"Help"
// CHECK-NEXT: 400 {"error":"expected a JSON object with a string \"message\""}
// CHECK-NEXT: 400
// CHECK-NEXT: 400
// CHECK-NEXT: "text":"One"
// CHECK-NEXT: tspec: error: cannot listen on 127.0.0.1 port
// CHECK-NEXT: status 4
