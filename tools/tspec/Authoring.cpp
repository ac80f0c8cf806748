#include "tools/tspec/Authoring.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

namespace tspec {

std::unique_ptr<Llm> AuthoringCommand::openLlm() const {
  if (reports.empty())
    throw UsageError{"--reports takes a path"};
  if (llmUrl.getNumOccurrences() == 0)
    return nullptr;
  requireUrl("--llm", llmUrl);
  LlmSettings settings{llmUrl, llmModel, {}, reports + "/llm-cache", mostCalls, mostTokens};
  std::string key = llvm::sys::Process::GetEnv("TSPEC_LLM_KEY").value_or("");
  if (!StringRef(key).trim().empty())
    settings.keys = {StringRef(key).trim().str()};
  return std::make_unique<Llm>(settings, catchInterrupts(llmTimeout));
}

void AuthoringCommand::guardOutput(const std::string &lastWritten) const {
  if (llvm::sys::fs::is_directory(output))
    giveUp(fmt::format("'{}' is a folder; -o takes the spec's file name", output.getValue()));
  auto present = llvm::MemoryBuffer::getFile(output),
       copy = llvm::MemoryBuffer::getFile(lastWritten);
  if (present && !overwrites && !(copy && (*copy)->getBuffer() == (*present)->getBuffer()))
    giveUp(
        fmt::format("'{}' is there, and is not what was last written to it; --force overwrites it",
                    output.getValue()));
}

void AuthoringCommand::writeOutput(StringRef text) const {
  llvm::outs().flush();
  if (output.empty() || output == "-") {
    llvm::outs() << text;
    return;
  }
  if (llvm::Error error = llvm::writeToOutput(output, [&](llvm::raw_ostream &out) {
        out << text;
        return llvm::Error::success();
      }))
    giveUp(fmt::format("cannot write '{}': {}", output.getValue(),
                       llvm::errorToErrorCode(std::move(error)).message()));
  llvm::errs() << "wrote " << output << "\n";
}

TextCompilation::TextCompilation(StringRef text, Request request)
    : files(llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()) {
  request.inputs = {"/spec.ts"};
  files->addFile(request.inputs[0], 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  compilation = std::make_unique<Compilation>(*files, std::move(request));
  if (compilation->run() == ExitStatus::Done)
    return;
  showDiagnostics(*compilation);
  giveUp("the spec that was made does not compile, so it is not written");
}

} // namespace tspec
