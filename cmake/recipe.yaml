# `./dev package` wraps the relocatable tree as a conda package.
package:
  name: tspecc
  version: ${{ env.get("TSPEC_VERSION") }}

source:
  path: ${{ env.get("TSPEC_TREE") }}
  use_gitignore: false

build:
  script: cp -r bin include lib share "$PREFIX"
  dynamic_linking:
    binary_relocation: false

requirements:
  run:
    - __glibc >=2.28

about:
  summary: Compiles test specifications to the smallest suites that cover them
