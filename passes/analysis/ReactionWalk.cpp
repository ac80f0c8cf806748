#include "passes/analysis/ReactionWalk.h"

#include <map>

namespace tspec {
namespace {

class ReactionWalk {
public:
  explicit ReactionWalk(const Machine &machine) : machine(machine) {}

  Aftermath run(const Step &step) {
    Known known;
    assign(step, known);
    enter(step.from.empty() ? StateId() : step.from[0], step.target, known);
    while (!pending.empty())
      visit(pending.extract(pending.begin()).value());
    Aftermath aftermath{std::move(reactions), rests};
    for (StateId rest : rests)
      for (StateId outer = rest; outer && outer != StateId(0); outer = machine.states[outer].parent)
        if (entered.contains(outer))
          aftermath.states.insert(outer);
    return aftermath;
  }

private:
  using Known = std::map<uint32_t, Value>;

  static Value evaluateWith(const Expr &expr, const Known &known) {
    Expr closed = expr;
    closed.rewrite([&](Expr &part) {
      if (part.op != Expr::Op::Variable && part.op != Expr::Op::Parameter)
        return;
      auto found = part.op == Expr::Op::Variable ? known.find(part.index) : known.end();
      part = Expr::of(found == known.end() ? Value{Unknown()} : found->second);
    });
    return evaluate(closed, {}, {});
  }

  static void assign(const Step &step, Known &known) {
    for (const Assignment &assignment : step.assignments)
      if (Value value = evaluateWith(assignment.value, known); value.unknown())
        known.erase(assignment.variable.index);
      else
        known[assignment.variable.index] = std::move(value);
  }

  /// What is known in a state is what all ways to it agree on.
  void enter(StateId from, StateId to, const Known &known) {
    for (StateId outer = to; outer && (outer == to || !machine.isWithin(from, outer)); outer = machine.states[outer].parent)
      entered.insert(outer);
    auto [there, isNew] = knownIn.try_emplace(to, known);
    size_t lost = std::erase_if(there->second, [&](const auto &entry) {
      auto found = known.find(entry.first);
      return found == known.end() || found->second != entry.second;
    });
    if (isNew || lost > 0)
      pending.insert(to);
  }

  void visit(StateId state) {
    Known known = knownIn[state];
    for (ReactionId id : machine.reactionsOf[state]) {
      const Step &reaction = machine.reactions[id];
      Value verdict = reaction.guard ? evaluateWith(*reaction.guard, known) : Value{true};
      if (!verdict.isTrue() && !verdict.unknown())
        continue;
      reactions.insert(id);
      Known after = known;
      assign(reaction, after);
      if (!reaction.stays && !reaction.ends)
        enter(state, reaction.target, after);
      if (!reaction.stays && verdict.isTrue())
        return;
      if (verdict.isTrue())
        known = std::move(after);
      else if (reaction.stays)
        for (const Assignment &assignment : reaction.assignments)
          known.erase(assignment.variable.index);
    }
    rests.insert(state);
  }

  const Machine &machine;
  std::map<StateId, Known> knownIn;
  std::set<StateId> pending, entered, rests;
  std::set<ReactionId> reactions;
};

} // namespace

Aftermath walkReactions(const Machine &machine, const Step &step) {
  return machine.isReactedTo(step) ? ReactionWalk(machine).run(step) : Aftermath{{}, {step.target}};
}

} // namespace tspec
