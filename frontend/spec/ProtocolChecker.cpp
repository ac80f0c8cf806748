#include "frontend/spec/SocietyScope.h"

namespace tspec {
namespace {

void checkProtocol(SocietyScope &scope, Node block, Protocol &protocol) {
  SpecReader &reader = scope.reader;
  for (const Token &token : block.ownTokens(Token::Kind::String))
    protocol.wireName = reader.nonBlank(token);
  Namespace<StageId, Protocol::Stage> stages(reader, protocol.stages, "state");
  std::vector<std::pair<StageId, Node>> declared;
  for (Node stage : block.children(Syntax::Stage))
    if (StageId id = stages.declare(*stage.child(Syntax::Name)))
      declared.emplace_back(id, stage);
  bool isBroken = block.child(Syntax::Error).has_value();
  for (auto [id, stage] : declared) {
    isBroken |= stage.child(Syntax::Error).has_value();
    for (Node arc : stage.children(Syntax::Arc)) {
      std::optional<Node> jump = arc.child(Syntax::Jump);
      StageId next = jump ? stages.resolve(jump->children()[0]) : StageId();
      for (Node act : arc.children(Syntax::Name)) {
        Protocol::Arc added{arc.has("send"), reader.name(act), next, arc.has("optional")};
        if (protocol.find(id, added.isSent, added.act))
          scope.diagnostics.report(Diag::Redefinition, act.at(),
                                   "the state has this line for '{}' already", added.act);
        protocol.stages[id].arcs.push_back(std::move(added));
      }
    }
  }
  if (protocol.stages.empty())
    protocol.stages.add({"Start"});
  const std::vector<Protocol::Arc> &first = protocol.stages[StageId(0)].arcs;
  if (!isBroken && (first.empty() || !llvm::all_of(first, std::mem_fn(&Protocol::Arc::isSent))))
    scope.diagnostics.report(Diag::Misplaced, protocol.at,
                             "a protocol's first state opens the conversation, so it holds 'send' "
                             "lines and no others");
}

} // namespace

void checkProtocols(SocietyScope &scope, Node file) {
  for (Node block : file.children(Syntax::Protocol))
    if (ProtocolId id = scope.protocols.declare(*block.child(Syntax::Name)))
      checkProtocol(scope, block, scope.society.protocols[id]);
}

std::string checkAct(SocietyScope &scope, Node name, const Service &service, bool isSent) {
  const Protocol &protocol = scope.society.protocols[service.protocol];
  scope.reader.choice(isSent ? "act" : "reply", name, protocol.acts(isSent));
  return scope.reader.name(name);
}

} // namespace tspec
