#include "backends/coverage/Report.h"

#include "backends/Page.h"
#include "backends/coverage/Drawing.h"
#include "backends/graph/Graph.h"
#include "backends/runner/Runner.h"
#include "backends/uat/Uat.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/JSON.h"

namespace tspec {
namespace {

/// A browser takes many seconds over more. coverage.json and the suite hold the rest.
constexpr size_t MostCases = 20'000, MostGaps = 20'000;

std::string grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (ptrdiff_t place = std::ssize(digits) - 3; place > 0; place -= 3)
    digits.insert(place, ",");
  return digits;
}

class AgentPage {
public:
  AgentPage(const CompiledAgent &agent, size_t number, const Sources &sources, Html &page)
      : agent(agent), suite(agent.measuredSuite()), coverage(agent.coverage), number(number),
        sources(sources), page(page) {}

  void write() {
    page.add("<h1>{}</h1>\n<nav>", agent.machine->agent->name);
    for (StringRef title : {"Criteria", "Dialogue", "Gaps", "Cases"})
      page.add("<a href=\"#{}-{}\">{}</a>", title, number, title);
    page.add("</nav>\n");
    writeFigures();
    open("Criteria");
    writeCriteria();
    open("Dialogue");
    page.add("<p class=\"quiet\">A thick outline starts a flow. Counts are of the step's intent, "
             "its parameters and its phrases. ");
    for (Status status : AllStatuses)
      page.add("<span class=\"tag {0}\">{0}</span> ", nameOf(status));
    page.add("</p>\n");
    drawGraph(agent, page);
    open("Gaps");
    writeGaps();
    open("Cases");
    writeCases();
    page.add("</section>\n");
  }

private:
  void open(StringRef title) {
    page.add("</section>\n<section id=\"{0}-{1}\"><h2>{0}</h2>\n", title, number);
  }
  void figure(StringRef label, const std::string &value) {
    page.add("<div><dt>{}</dt><dd>{}</dd></div>", label, value);
  }

  void writeFigures() {
    Tally all;
    for (Criterion criterion : coverage.criteria.list())
      all += coverage.tally(criterion);
    uint64_t turns = suite.turnCount();
    StringRef atLeast = agent.exhaustive.isAtLeast ? "over " : "";
    page.add("<section><dl class=\"figures\">");
    figure("covered", fmt::format("{}%", all.percent()));
    figure(agent.existing ? "existing cases" : "cases", grouped(suite.caseCount()));
    figure("turns", grouped(turns));
    if (suite.lowerBound > 0)
      figure("turns that full coverage needs", grouped(suite.lowerBound));
    if (agent.exhaustive.turns > 0)
      figure("turns in every combination", atLeast.str() + grouped(agent.exhaustive.turns));
    if (agent.exhaustive.turns > 0 && agent.exhaustive.turns >= turns)
      figure("turns saved", atLeast.str() + grouped(agent.exhaustive.turns - turns));
    page.add("</dl>\n");
    if (!suite.boundCaveat.empty())
      page.add("<p class=\"quiet\">The lower bound holds among {}.</p>\n", suite.boundCaveat);

    ModelSize size = measureSize(*agent.machine->agent);
    page.add("</section>\n<section><h2>Size</h2>\n<dl class=\"figures\">");
    figure("flows", grouped(coverage.shape.flows));
    figure("paths", grouped(coverage.shape.paths));
    figure("total paths", grouped(coverage.shape.totalPaths));
    figure("intents", grouped(size.intents));
    figure("entities", grouped(size.entities));
    figure("parameters", grouped(size.parameters));
    figure("literals", grouped(size.literals));
    figure("phrases", grouped(size.phrases));
    page.add("</dl>\n");
  }

  void writeCriteria() {
    page.add(
        "<div class=\"wide\"><table "
        "class=\"criteria\"><thead><tr><th>Criterion</th><td></td><th>Share</th><th>Total</th>");
    for (Status status : AllStatuses)
      page.add("<th>{}</th>",
               nameOf(status).take_front().upper() + nameOf(status).drop_front().str());
    page.add("</tr></thead>\n");
    for (Criterion criterion : coverage.criteria.list()) {
      Tally tally = coverage.tally(criterion);
      page.add("<tr><th>{}</th><td><div class=\"bar\">", nameOf(criterion));
      for (Status status : ArrayRef(AllStatuses).drop_back())
        page.add("<i class=\"{}\" style=\"flex:{}\"></i>", nameOf(status), tally[status]);
      page.add("</div></td><td>{}</td><td>{}</td>",
               tally.total() == 0 ? "–" : fmt::format("{}%", tally.percent()), tally.total());
      for (Status status : AllStatuses)
        page.add("<td{}>{}</td>", tally[status] == 0 ? " class=quiet" : "", tally[status]);
      page.add("</tr>\n");
    }
    page.add("</table></div>\n");
    for (const std::string &note : coverage.notes)
      page.add("<p class=\"quiet\">Note: {}.</p>\n", note);
  }

  void writeSource(Location at) {
    page.add("<td><small>{}</small>", llvm::json::fixUTF8(sources.describe(at)));
    if (sources.mayQuote(at.file)) {
      // A minified file is one line, so a long one is shown from the place itself.
      Location line = sources.line(at);
      constexpr size_t shown = 160;
      page.add("<span class=\"source\">{}</span>",
               abbreviate(sources.text(line.length > 2 * shown ? at : line).trim(), shown));
    }
    page.add("</td>");
  }

  /// Gaps with one reason are one thing to mend, so they are shown together.
  void writeGaps() {
    std::map<std::tuple<Status, StringRef, StringRef>, std::vector<const Obligation *>> byReason;
    for (auto [obligation, verdict] : llvm::zip(coverage.obligations, coverage.verdicts))
      if (verdict.status != Status::Covered)
        byReason[{verdict.status, verdict.reason, verdict.remedy}].push_back(&obligation);
    if (byReason.empty())
      page.add("<p>Everything is covered.</p>\n");
    if (std::vector<Coverage::Blocker> blockers = coverage.blockers(); !blockers.empty())
      page.add("<p>Knowing <code>{}</code> would unlock the most: up to {}.</p>\n",
               blockers[0].verdict->unknown, plural(blockers[0].obligations, "obligation"));
    size_t shown = 0;
    for (const auto &[key, obligations] : byReason) {
      auto [status, reason, remedy] = key;
      page.add("<details{0}><summary><span class=\"tag {1}\">{2} {1}</span> {3}</summary>\n",
               byReason.size() <= 3 && obligations.size() <= 20 ? " open" : "", nameOf(status),
               obligations.size(), reason);
      if (!remedy.empty())
        page.add("<p class=\"remedy\">To open it: <code>{}</code></p>\n", remedy);
      page.add("<table class=\"gaps\">\n");
      for (const Obligation *obligation : obligations) {
        if (++shown > MostGaps)
          break;
        page.add("<tr><td>{}</td>", obligation->id);
        writeSource(obligation->at);
        page.add("</tr>\n");
      }
      page.add("</table></details>\n");
    }
    if (shown > MostGaps)
      page.add("<p>Only the first {} gaps are listed here; coverage.json has all.</p>\n",
               grouped(MostGaps));
    if (coverage.findings.empty())
      return;
    page.add("<h4>Faults in the tests</h4>\n<table class=\"gaps\">\n");
    for (const Finding &finding : coverage.findings) {
      page.add("<tr><td><span class=\"tag\">{}</span> {}</td>", nameOf(finding.kind),
               finding.message);
      writeSource(finding.at);
      page.add("</tr>\n");
    }
    page.add("</table>\n");
  }

  void writeMessage(const Message &message) {
    page.add("<p class=\"bot\">");
    if (message.conditions.empty())
      page.add("<small>{}</small>",
               message.unknown.empty() ? "any text" : "unknown: " + message.unknown);
    for (const Message::Condition &condition : message.conditions) {
      bool isForeign = !condition.alternatives[0].written.empty();
      page.add("<small>{}{}</small>", &condition == message.conditions.data() ? "" : " and ",
               isForeign && condition.form == Form::Matches ? "" : spelling(condition.form));
      for (const Wording &wording : condition.alternatives) {
        page.add("<small>{}</small>{}", &wording == condition.alternatives.data() ? "" : "\nor ",
                 isForeign ? wording.written : wording.text);
        if (!wording.pattern.empty() && !isForeign)
          page.add(" <small title=\"{}\">(values may differ)</small>", wording.pattern);
      }
    }
    for (const std::string &button : message.buttons)
      page.add(" <span class=\"tag\">{}</span>", button);
    if (!message.image.empty())
      page.add(" <small>image {}</small>", message.image);
    page.add("</p>");
  }

  void writeCase(const Case &each, bool isOpen) {
    page.add("<details{}><summary>{} <small>{} · {}</small>", isOpen ? " open" : "",
             abbreviate(each.turns[0].text, 70), each.name, plural(each.turns.size(), "turn"));
    if (!each.known.empty())
      page.add(" <span class=\"tag blocked\">known: {}</span>", each.known);
    page.add("</summary><div class=\"talk\">");
    for (const Turn &turn : each.turns) {
      page.add("<p class=\"user\"><small>{}</small>{}", turn.isEvent ? "event " : "", turn.text);
      for (const std::string &other : turn.otherTexts)
        page.add("<small>\nor </small>{}", other);
      if (turn.checksIntent)
        page.add(" <small>as {}</small>", turn.intent);
      page.add("</p>");
      for (const Message &message : turn.replies)
        writeMessage(message);
    }
    page.add("</div></details>\n");
  }

  /// By flow, in the order in which the suite first reaches each.
  void writeCases() {
    llvm::MapVector<StringRef, std::vector<const Case *>> byFlow;
    for (const Case &each : ArrayRef(suite.cases).take_front(MostCases))
      byFlow[each.origin == Case::Origin::HandWritten ? "Hand-written" : StringRef(each.flow)]
          .push_back(&each);
    for (const auto &[flow, cases] : byFlow) {
      page.add("<details{}><summary><b>{}</b> <small>{}</small></summary>\n",
               suite.cases.size() <= 40 ? " open" : "", flow, plural(cases.size(), "case"));
      for (const Case *each : cases)
        writeCase(*each, each == suite.cases.data());
      page.add("</details>\n");
    }
    if (suite.cases.size() > MostCases)
      page.add("<p>Only the first {} cases are shown.</p>\n", grouped(MostCases));
    if (!suite.unchecked.empty())
      page.add("<h4>Left out, since they could not fail</h4>\n");
    for (const Case &each : ArrayRef(suite.unchecked).take_front(MostCases))
      writeCase(each, false);
  }

  const CompiledAgent &agent;
  const Suite &suite;
  const Coverage &coverage;
  size_t number;
  const Sources &sources;
  Html &page;
};

} // namespace

std::string coveragePage(const TargetInput &input) {
  std::string style;
  for (Status status : AllStatuses)
    style += fmt::format(".{} {{ --fill: {}; --line: {}; }}\n", nameOf(status),
                         coloursOf(status).fill, coloursOf(status).line);
  Html page = openPage(
      input.agents.size() == 1 ? "Coverage of " + input.agents[0].machine->agent->name : "Coverage",
      style);
  page.add("<svg width=\"0\" height=\"0\" aria-hidden=\"true\"><defs>");
  for (Status status : AllStatuses)
    page.add("<marker id=\"arrow-{0}\" class=\"{0}\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" "
             "markerWidth=\"6\" markerHeight=\"6\" orient=\"auto\">"
             "<path d=\"M0,0 L8,4 L0,8z\"/></marker>",
             nameOf(status));
  page.add("</defs></svg>\n");
  if (input.agents.empty() && input.model.useCases.empty() && input.model.scenarios.empty())
    page.add("<p>The input has nothing to cover.</p>\n");
  for (auto [number, agent] : llvm::enumerate(input.agents))
    AgentPage(agent, number + 1, input.sources, page).write();
  for (const Chapter &chapter :
       ArrayRef(input.book.chapters).take_front(input.model.useCases.size())) {
    page.add("<section><h2>{} <small>{}</small></h2>\n", chapter.title, chapter.id);
    uat::writeTraceability(chapter, page);
    page.add("</section>\n");
  }
  runner::drawScenarios(input, page);
  return closePage(std::move(page));
}

} // namespace tspec
