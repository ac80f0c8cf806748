#include "frontend/spec/Parts.h"

#include "llvm/ADT/STLExtras.h"

namespace tspec {
namespace {

class ScenarioChecker {
public:
  ScenarioChecker(AgentScope &scope, Namespace<ComponentId, Component> &names,
                  const Components &components, Scenario &scenario)
      : scope(scope), reader(scope.reader), diagnostics(scope.diagnostics), names(names),
        components(components), scenario(scenario) {}

  void run(Node block) {
    size_t errors = diagnostics.errorCount();
    for (Node item : block.children(Syntax::Population))
      if (item.keyword() != "avoids")
        declarePopulation(item);
    for (Node item : block.children()) {
      bool isModel = item.is(Syntax::Population) || item.is(Syntax::Preference) ||
                     item.is(Syntax::Where) || item.keyword() == "strength";
      if (isModel && !item.is(Syntax::Name) && block.child(Syntax::Cycle))
        diagnostics.report(
            Diag::Misplaced, item.at(),
            "a scenario has either cycles or the models to generate them from, not both");
      else
        checkItem(item);
    }
    if (diagnostics.errorCount() > errors || block.child(Syntax::Error))
      return;
    if (scenario.cycles.empty()
            ? scenario.always.empty() && scenario.sometimes.empty()
            : llvm::none_of(scenario.cycles, [](const Cycle &cycle) { return cycle.isEvaluation; }))
      diagnostics.report(Diag::Misplaced, scenario.at,
                         "nothing would be scored: the scenario needs an 'evaluate' cycle, or "
                         "'always' and 'sometimes' lines");
  }

private:
  bool isInPopulation(ComponentId id) const {
    return llvm::is_contained(scenario.always, id) || llvm::is_contained(scenario.sometimes, id);
  }

  void declarePopulation(Node node) {
    for (Node name : node.children()) {
      ComponentId id = names.resolve(name);
      if (id && isInPopulation(id))
        diagnostics.report(Diag::Redefinition, name.at(), "{} is listed twice",
                           components[id].name);
      else if (id)
        (node.keyword() == "always" ? scenario.always : scenario.sometimes).push_back(id);
    }
  }

  std::vector<ComponentId> checkMembers(Node node, const Scenario::Rankings &earlier) {
    std::vector<ComponentId> ids;
    for (Node name : node.children()) {
      ComponentId id = names.resolve(name);
      if (id && !isInPopulation(id))
        diagnostics.report(Diag::Misplaced, name.at(),
                           "{} is never present; list it under 'always' or 'sometimes'",
                           components[id].name);
      else if (id &&
               (llvm::is_contained(ids, id) || llvm::any_of(earlier, [&](const auto &ranking) {
                  return llvm::is_contained(ranking, id);
                })))
        diagnostics.report(Diag::Redefinition, name.at(), "{} is ranked twice",
                           components[id].name);
      else if (id)
        ids.push_back(id);
    }
    return ids;
  }

  void checkPresence(Node node, Cycle &cycle) {
    for (Node name : node.children()) {
      ComponentId id = names.resolve(name);
      bool isRemoval = node.keyword() == "remove";
      if (id && llvm::is_contained(cycle.present, id) != isRemoval)
        diagnostics.report(Diag::InvalidAssembly, name.at(), "{} is {} present",
                           components[id].name, isRemoval ? "not" : "already");
      else if (id && isRemoval)
        llvm::erase(cycle.present, id);
      else if (id)
        cycle.present.push_back(id);
    }
    llvm::sort(cycle.present);
  }

  /// The services that one end of a link may mean.
  std::optional<std::vector<Port>> resolvePorts(Node path) {
    Nodes parts = path.children();
    ComponentId id = names.resolve(parts[0]);
    if (!id)
      return std::nullopt;
    std::vector<Port> ports;
    for (auto [index, service] : llvm::enumerate(components[id].services))
      if (parts.size() == 1 || (parts.size() == 2 && service.name == reader.name(parts[1])))
        ports.push_back({id, static_cast<uint32_t>(index)});
    if (parts.size() == 1 || !ports.empty())
      return ports;
    reader.reportUnknown("service", reader.name(parts.back()), parts.back().at(),
                         namesOf(components[id].services));
    return std::nullopt;
  }

  std::optional<Link> resolveLink(Node node) {
    Nodes ends = node.children();
    auto from = resolvePorts(ends[0]), to = resolvePorts(ends[1]);
    if (!from || !to)
      return std::nullopt;
    std::vector<Link> links;
    bool isReversed = false;
    for (Port first : *from) {
      for (Port second : *to) {
        const ComponentService &left = serviceOf(components, first),
                               &right = serviceOf(components, second);
        if (left.interface == right.interface && !left.isProvided && right.isProvided)
          links.push_back({first, second});
        isReversed |= left.interface == right.interface && left.isProvided && !right.isProvided;
      }
    }
    if (links.size() == 1)
      return links[0];
    if (links.empty())
      diagnostics.report(Diag::InvalidAssembly, node.at(), "{} requires nothing that {} provides{}",
                         ends[0].text(), ends[1].text(),
                         isReversed ? "; a link goes from the side that requires" : "");
    else
      diagnostics.report(Diag::InvalidAssembly, node.at(),
                         "several services fit; name them, as in {}",
                         spellLink(components, links[0]));
    return std::nullopt;
  }

  void checkAssembly(Node node, Cycle &cycle) {
    if (node.keyword() == (cycle.isEvaluation ? "ideal" : "expect"))
      diagnostics.report(Diag::Misplaced, node.at(), "this kind of cycle takes '{}'",
                         cycle.isEvaluation ? "expect" : "ideal");
    for (Node connection : node.children()) {
      std::optional<Link> link = resolveLink(connection);
      if (!link)
        continue;
      bool isRemoval = node.keyword() == "unlink";
      std::string fault = !isRemoval ? whyNotLinkable(components, cycle.present, cycle.ideal, *link)
                          : llvm::is_contained(cycle.ideal, *link)
                              ? ""
                              : "the cycle before has no such link";
      if (!fault.empty())
        diagnostics.report(Diag::InvalidAssembly, connection.at(), "{}", fault);
      else if (isRemoval)
        llvm::erase(cycle.ideal, *link);
      else
        cycle.ideal.push_back(*link);
    }
    llvm::sort(cycle.ideal);
  }

  /// What a cycle does not state stays as it was in the one before.
  void checkCycle(Node node) {
    Cycle cycle = scenario.cycles.empty() ? Cycle() : scenario.cycles.back();
    cycle.isEvaluation = node.keyword() == "evaluate";
    cycle.at = reader.tree.at(node.firstToken());
    auto states = [&](StringRef keyword) {
      return llvm::any_of(node.children(), [&](Node item) { return item.keyword() == keyword; });
    };
    bool statesAssembly = states("ideal") || states("expect");
    if (states("present"))
      cycle.present.clear();
    for (Node item : node.children(Syntax::Presence))
      checkPresence(item, cycle);
    llvm::erase_if(cycle.ideal, [&](Link link) {
      return statesAssembly || !llvm::is_contained(cycle.present, link.required.component) ||
             !llvm::is_contained(cycle.present, link.provided.component);
    });
    for (bool removes : {true, false})
      for (Node item : node.children(Syntax::Assembly))
        if ((item.keyword() == "unlink") == removes)
          checkAssembly(item, cycle);
    if ((states("present") || scenario.cycles.empty()) && !node.child(Syntax::Assembly) &&
        !node.child(Syntax::Error))
      diagnostics.report(Diag::Misplaced, cycle.at,
                         "the cycle has no assembly; '{} none' is the empty one",
                         cycle.isEvaluation ? "expect" : "ideal");
    scenario.cycles.push_back(std::move(cycle));
  }

  void checkQuota(Node node) {
    Node figure = node.children()[0];
    Decimal number = reader.number(figure);
    int64_t whole = number.toInteger().value_or(0);
    bool isNoise = node.keyword() == "noise";
    if (isNoise ? number < Decimal() || number >= Decimal::parse("0.5")
                : whole < 1 || whole > Scenario::MostRepetitions)
      diagnostics.report(
          Diag::InvalidValue, figure.at(), "expected {}",
          isNoise ? "a share from 0 to below 0.5"
                  : fmt::format("a whole number from 1 to {}", Scenario::MostRepetitions));
    else if (isNoise)
      scenario.noise = number;
    else
      (node.keyword() == "strength" ? scenario.strength : scenario.repetitions) =
          static_cast<uint32_t>(whole);
  }

  void addThreshold(const Expr &claim) {
    if (!claim.isComparison() || claim.operands[0].op != Expr::Op::Variable ||
        !claim.operands[1].constant.number()) {
      diagnostics.report(
          Diag::Misplaced, claim.at,
          "a scenario's check compares a score with a number, as in 'jaccard >= 0.7'");
    } else if (Decimal bound = *claim.operands[1].constant.number(); bound > Decimal(1)) {
      diagnostics.report(Diag::InvalidValue, claim.operands[1].at, "a score lies between 0 and 1");
    } else {
      scenario.thresholds.push_back({claim.operands[0].index, claim.op, bound});
    }
  }

  void checkThresholds(Node node) {
    std::vector<Readable> metrics;
    for (StringRef name : MetricNames)
      metrics.push_back({"", name.str(), *Type::builtin("number"), {}});
    size_t errors = diagnostics.errorCount();
    if (node.children().size() > 1)
      diagnostics.report(Diag::Misplaced, node.at(), "a scenario's check takes no 'for' or 'when'");
    else if (Expr claim = checkCondition(scope, node.children()[0], metrics);
             diagnostics.errorCount() == errors)
      for (const Expr *part : claim.conjuncts())
        addThreshold(*part);
  }

  void checkHyperparameter(Node node) {
    Nodes parts = node.children();
    std::string name = reader.name(parts[0]);
    if (llvm::is_contained(llvm::make_first_range(scenario.hyperparameters), name))
      diagnostics.report(Diag::Redefinition, parts[0].at(), "'{}' is set twice", name);
    Value value = checkConstant(scope, parts[1], {Type::Kind::Text, ""});
    if (value.unknown() || value.list() || value.isNone())
      diagnostics.report(Diag::InvalidValue, parts[1].at(),
                         "a hyperparameter is a number, text or truth value");
    scenario.hyperparameters.emplace_back(name, std::move(value));
  }

  void checkItem(Node item) {
    switch (item.kind()) {
    case Syntax::Cycle:
      return checkCycle(item);
    case Syntax::Quota:
      return checkQuota(item);
    case Syntax::Check:
      return checkThresholds(item);
    case Syntax::Assignment:
      return checkHyperparameter(item);
    case Syntax::Population:
      if (item.keyword() == "avoids")
        llvm::append_range(scenario.avoided, checkMembers(item, {}));
      return;
    case Syntax::Preference: {
      Scenario::Rankings &rankings =
          item.keyword() == "prefers" ? scenario.preferences : scenario.laterPreferences;
      return rankings.push_back(checkMembers(item, rankings));
    }
    case Syntax::Where: {
      std::vector<Readable> members;
      for (ComponentId id : llvm::concat<ComponentId>(scenario.sometimes, scenario.always))
        members.push_back({"", components[id].name, *Type::builtin("bool"), components[id].at});
      return scenario.constraints.push_back(checkCondition(scope, item.children()[0], members));
    }
    default:
      return;
    }
  }

  AgentScope &scope;
  SpecReader &reader;
  Diagnostics &diagnostics;
  Namespace<ComponentId, Component> &names;
  const Components &components;
  Scenario &scenario;
};

void checkComponent(SpecReader &reader, Node block, Component &component) {
  for (Node line : block.children(Syntax::Services)) {
    for (Node node : line.children()) {
      Nodes parts = node.children();
      ComponentService service{reader.name(parts[0]), reader.name(parts.back()),
                               line.keyword() == "provides",
                               node.has("any") ? ComponentService::Unlimited : 1};
      for (const Token &limit : node.ownTokens(Token::Kind::Number))
        if (service.cardinality = reader.count(limit, INT32_MAX); service.cardinality == 0)
          reader.diagnostics.report(Diag::InvalidValue, reader.tree.at(limit),
                                    "a service takes at least one link");
      if (llvm::any_of(component.services, [&](const ComponentService &other) {
            return other.name == service.name && other.isProvided == service.isProvided;
          }))
        reader.diagnostics.report(
            Diag::Redefinition, parts[0].at(),
            "the service '{}' is declared twice; name each, as in 'first: {}'", service.name,
            service.interface);
      component.services.push_back(std::move(service));
    }
  }
}

} // namespace

void checkScenarios(AgentScope &scope, Node file, Model &model) {
  Namespace<ComponentId, Component> components(scope.reader, model.components, "component");
  Namespace<ScenarioId, Scenario> scenarios(scope.reader, model.scenarios, "scenario");
  for (Node node : file.children(Syntax::Component))
    if (ComponentId id = components.declare(*node.child(Syntax::Name)))
      checkComponent(scope.reader, node, model.components[id]);
  for (Node node : file.children(Syntax::Scenario))
    if (ScenarioId id = scenarios.declare(*node.child(Syntax::Name)))
      ScenarioChecker(scope, components, model.components, model.scenarios[id]).run(node);
}

} // namespace tspec
