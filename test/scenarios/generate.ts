// RUN: rm -rf %t && tspecc %s -emit=runner,spec,coverage -o %t/a -print-after=measure -require=tuple:100,change:100,preference:100 2>&1 | FileCheck %s
// RUN: python %S/Inputs/audit.py %t/a/runner/Small.json | FileCheck %s --check-prefix=SMALL
// RUN: python %S/Inputs/audit.py %t/a/runner/Rich.json | FileCheck %s --check-prefix=RICH --implicit-check-not='{{Pen.*Mouse|Siren>}}'
// RUN: python -W ignore -m jsonschema -i %t/a/runner/Rich.json %root/docs/runner.schema.json
// RUN: python -W ignore -m jsonschema -i %t/a/coverage/coverage.json %root/docs/coverage.schema.json
// RUN: tspecc %t/a/spec/spec.ts -emit=runner -o %t/b && diff -r %t/a/runner %t/b/runner
// RUN: tspecc %t/a/runner/Rich.json -emit=runner -o %t/c && diff %t/a/runner/Rich.json %t/c/runner/Rich.json
// RUN: tspec run %s --learner "python %root/examples/learners/reference.py" -o %t/run

component Pad { provides Input requires Screen }
component Pen { requires Input }
component Mouse { requires Input }
component Keys { requires Input }
component Siren { requires Input }
component Wall { provides Screen }
component Glass { provides Screen }

scenario Small {
  always Pad
  sometimes Pen, Mouse, Keys
  prefers Pen > Mouse > Keys
  repetitions 30
  check jaccard >= 0.6
}

scenario Rich {
  always Pad
  sometimes Pen, Mouse, Keys, Siren, Wall, Glass
  where not (Pen and Mouse)
  prefers Pen > Keys
  prefers Wall > Glass
  avoids Siren
  changes to Glass > Wall
  noise 0.05
  set exploration = 0.1
  repetitions 30
  check jaccard >= 0.55 and recall > 0.55
}

// CHECK-DAG: unreachable {{.*}}tuple:Rich Pen, Mouse{{.*}}'where' forbids it
// CHECK-DAG: Small: {{[78]}} cycles

// Four rows are the fewest for three components, and the favourite comes last.
// SMALL: learn Pad Mouse Keys : Mouse>Pad
// SMALL-COUNT-3: learn
// SMALL-NEXT: evaluate

// RICH: evaluate {{.*}}Wall Glass :{{.*}} Pad>Wall
// RICH: evaluate {{.*}}Wall Glass :{{.*}} Pad>Glass
