#pragma once

#include "tools/driver/Compilation.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace tspec {

/// Compiles one spec that exists only in memory.
struct InMemory {
  InMemory(StringRef spec, Request request = {}) {
    files.addFile("/spec.ts", 0, llvm::MemoryBuffer::getMemBufferCopy(spec));
    request.inputs = {"/spec.ts"};
    compilation = std::make_unique<Compilation>(files, std::move(request));
    status = compilation->run();
  }
  const Compilation *operator->() const { return compilation.get(); }

  llvm::vfs::InMemoryFileSystem files;
  std::unique_ptr<Compilation> compilation;
  ExitStatus status;
};

} // namespace tspec
