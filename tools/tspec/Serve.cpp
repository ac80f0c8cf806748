#include "runtime/RestServer.h"
#include "tools/tspec/Command.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace tspec {
namespace {

struct Serve final : Command {
  Serve() : Command("serve", "Play an agent over HTTP, on Rasa's REST channel") {}

  cl::opt<unsigned> port{"port",
                         cl::init(5005),
                         cl::value_desc("N"),
                         cl::desc("The port (default 5005; 0 takes a free one)"),
                         in,
                         ours};
  cl::opt<std::string> host{"host",
                            cl::init("127.0.0.1"),
                            cl::value_desc("address"),
                            cl::desc("The address to listen on (default 127.0.0.1)"),
                            in,
                            ours};
  cl::opt<std::string> agent{"agent", cl::value_desc("name"),
                             cl::desc("The agent to play, where the input has several"), in, ours};
  cl::opt<std::string> language{"language", cl::value_desc("tag"),
                                cl::desc("The language to speak (default: the agent's first)"), in,
                                ours};

  ExitStatus run() override {
    if (port > UINT16_MAX || host.empty())
      return usageError("tspec", "--port takes a number up to 65535, and --host an address");
    auto files = llvm::vfs::getRealFileSystem();
    Compilation compilation(
        *files, {.inputs = {inputs.begin(), inputs.end()}, .language = language.getValue()});
    ExitStatus status = compilation.runToMachines();
    showDiagnostics(compilation);
    if (status != ExitStatus::Done)
      return status;

    auto names = llvm::to_vector(llvm::map_range(
        compilation.model.agents, [](const Agent &each) { return StringRef(each.name); }));
    if (names.empty()) {
      llvm::errs() << "tspec: error: the input has no agent to play\n";
      return ExitStatus::CouldNotRun;
    }
    if (agent.empty() && names.size() > 1)
      return usageError("tspec", "the input has several agents; --agent chooses from " +
                                     llvm::join(names, ", "));
    size_t index = agent.empty() ? 0 : llvm::find(names, agent.getValue()) - names.begin();
    if (index == names.size())
      return usageError("tspec", unknownChoice("agent", agent, names));

    StandIn bot(compilation.machines[index]);
    bool served = serveRest(bot, host, static_cast<int>(port), [&](int bound) {
      llvm::outs() << fmt::format(
          "{} is listening on http://{}:{}\n", names[index],
          StringRef(host).contains(':') ? "[" + host + "]" : host.getValue(), bound);
      llvm::outs().flush();
    });
    if (served)
      return ExitStatus::Done;
    llvm::errs() << fmt::format("tspec: error: cannot listen on {} port {}; is it in use?\n",
                                host.getValue(), port.getValue());
    return ExitStatus::CouldNotRun;
  }
};

} // namespace

std::unique_ptr<Command> serveCommand() { return std::make_unique<Serve>(); }

} // namespace tspec
