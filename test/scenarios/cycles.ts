// RUN: tspecc %s -emit=spec -o - | FileCheck %s

component Mixer { provides left: Sound, right: Sound limit 2 }
component Mic { requires Sound limit any }
component Radio { requires Sound }

scenario Studio {
  learn { present Mixer, Mic ideal Mic -> Mixer.left, Mic -> Mixer.right }
  evaluate { add Radio link Radio -> Mixer.right unlink Mic -> Mixer.left }
  learn { remove Mic }
  evaluate { expect none }
  check precision >= 0.5
}

// CHECK: provides right: Sound limit 2
// CHECK: present Mixer, Mic, Radio
// CHECK-NEXT: expect Mic.Sound -> Mixer.right, Radio.Sound -> Mixer.right
// CHECK: present Mixer, Radio
// CHECK-NEXT: ideal Radio.Sound -> Mixer.right
// CHECK: present Mixer, Radio
// CHECK-NEXT: expect none
