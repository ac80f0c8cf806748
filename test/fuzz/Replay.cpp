// Stands in for libFuzzer in other builds: tspec-fuzz --target=NAME FILE...
#include "test/fuzz/Targets.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

int main(int argc, char **argv) {
  LLVMFuzzerInitialize(&argc, &argv);
  for (const char *path : llvm::ArrayRef(argv, argc).drop_front(2)) {
    llvm::errs() << "Running: " << path << "\n";
    auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      return 1;
    LLVMFuzzerTestOneInput((*file)->getBuffer().bytes_begin(), (*file)->getBufferSize());
  }
}
