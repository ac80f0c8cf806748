// tspecc with one more target: -emit=checklist writes each suite as a list to tick off by hand.
#include "tools/tspecc/Compiler.h"

using namespace tspec;

namespace {

std::string spell(const Case &each) {
  std::string text = fmt::format("[ ] {}\n", each.name);
  for (const Turn &turn : each.turns) {
    text += fmt::format("    {} {}\n", turn.isEvent ? "trigger" : "say", turn.text);
    for (const Message &reply : turn.checkedReplies())
      text += fmt::format("    expect {}\n", reply.spelling());
  }
  return text;
}

OutputFiles emit(const TargetInput &input) {
  OutputFiles files;
  FileNamer nameFor;
  for (const CompiledAgent &agent : input.agents) {
    std::string &text = files[nameFor(agent.machine->agent->name) + ".txt"];
    for (const Case &each : agent.suite.cases)
      text += spell(each);
  }
  return files;
}

} // namespace

int main(int argc, char **argv) {
  Target checklist{.name = "checklist",
                   .help = "Conversations for a person to tick off",
                   .needs = Target::Needs::Conversations,
                   .emit = emit,
                   // A person sees the replies, but not the intent.
                   .observes = [](const TargetSettings &) { return Observability{false}; }};
  return runCompiler(argc, argv, checklist);
}
