#include "backends/run/Report.h"
#include "passes/analysis/Measure.h"
#include "runtime/CaseRunner.h"
#include "tools/tspec/Run.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <numeric>

namespace tspec {
namespace {

using enum CaseResult::Verdict;

/// A bot spends most of a turn waiting, so the number of cores does not matter.
constexpr unsigned UsualConversations = 8;
constexpr size_t MostTranscripts = 50;

llvm::StringSet<> readFailures(const std::string &path) {
  auto bytes = llvm::MemoryBuffer::getFile(path);
  auto parsed =
      bytes ? llvm::expectedToOptional(llvm::json::parse((*bytes)->getBuffer())) : std::nullopt;
  const llvm::json::Array *cases =
      parsed && parsed->getAsObject() ? parsed->getAsObject()->getArray("cases") : nullptr;
  if (!cases)
    giveUp(fmt::format("--rerun-failed needs the results of an earlier run in '{}'", path));
  llvm::StringSet<> names;
  for (const llvm::json::Value &each : *cases)
    if (const llvm::json::Object *fields = each.getAsObject())
      if (llvm::is_contained({"failed", "not run"}, fields->getString("verdict").value_or("")))
        names.insert(fields->getString("name").value_or(""));
  return names;
}

/// Deals the longest case to the part with the fewest turns.
std::vector<Case> takeShard(std::vector<Case> cases, StringRef written) {
  size_t wanted = 0, count = 0;
  if (written.split('/').first.getAsInteger(10, wanted) ||
      written.split('/').second.getAsInteger(10, count) || wanted == 0 || wanted > count)
    throw UsageError{"--shard takes a part and a number of parts, as in 2/4"};
  std::vector<size_t> order(cases.size()), turns(std::min(count, cases.size()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t index) { return cases[index].turns.size(); });
  std::set<size_t> taken;
  for (size_t index : order) {
    auto lightest = std::ranges::min_element(turns);
    *lightest += cases[index].turns.size();
    if (std::cmp_equal(lightest - turns.begin() + 1, wanted))
      taken.insert(index);
  }
  std::vector<Case> part;
  for (size_t index : taken)
    part.push_back(std::move(cases[index]));
  return part;
}

std::function<bool(const Answer &)> fallbackDetector(const Analysis &analysis) {
  const Machine &machine = analysis.machine;
  llvm::StringSet<> intents{"nlu_fallback", Intent::PlainFallback};
  std::vector<Message> messages;
  for (const Step &step : machine.steps) {
    const Intent &intent = machine.intent(step.intent);
    if (!intent.isFallback)
      continue;
    intents.insert(intent.name);
    for (const Reply *reply : step.replies)
      messages.push_back(analysis.dialogue.interpreter.render(
          *reply, step.intent, Arguments(intent.parameters.size()),
          analysis.dialogue.interpreter.start()));
  }
  return [intents, messages](const Answer &answer) {
    return (answer.intent && intents.contains(*answer.intent)) ||
           (!answer.bubbles.empty() && llvm::any_of(messages, [&](const Message &message) {
             return message.isTelling() && message.accepts(answer.bubbles[0].text);
           }));
  };
}

/// A line on a terminal that is written over.
void showProgress(size_t done, size_t failed, size_t total) {
  if (llvm::errs().is_displayed())
    llvm::errs() << (done == total
                         ? "\r\033[K"
                         : fmt::format("\r{} of {} cases, {} failed", done, total, failed));
}

} // namespace

std::vector<Case> Run::select(std::vector<Case> cases) const {
  Pattern name(filter);
  std::erase_if(cases, [&](const Case &each) {
    return !name.occursIn(each.name) ||
           (!tags.empty() && llvm::none_of(tags, [&](const std::string &tag) {
             return tag == each.flow || llvm::is_contained(each.tags, tag);
           }));
  });
  if (shard.getNumOccurrences() > 0)
    cases = takeShard(std::move(cases), shard);
  if (cases.empty())
    giveUp("--filter, --tag and --shard leave no case to run");
  if (rerunsFailures) {
    llvm::StringSet<> failures = readFailures(output + "/run/results.json");
    std::erase_if(cases, [&](const Case &each) { return !failures.contains(each.name); });
    if (cases.empty())
      giveUp("none of these cases failed last time, so there is nothing to run");
  }
  return cases;
}

ExitStatus Run::runBot(RunControl control) {
  // A reset would reach into the conversations beside it.
  RunSettings settings{
      bot.address(), control, threads > 0 ? threads : reset.empty() ? UsualConversations : 1,
      bot.rate,      retries, reset};
  auto files = llvm::vfs::getRealFileSystem();
  Compilation compilation(*files, suiteRequest());
  size_t index = load(compilation, &Compilation::run);
  const Analysis &analysis = compilation.analysisOf(index);
  settings.isFallback = fallbackDetector(analysis);
  std::vector<Case> cases = select(casesOf(compilation, index));

  size_t done = 0, failed = 0;
  auto start = std::chrono::steady_clock::now();
  std::vector<CaseResult> results = runCases(cases, settings, [&](const CaseResult &result) {
    showProgress(++done, failed += result.verdict == Failed ? 1 : 0, cases.size());
  });
  double seconds = Seconds(std::chrono::steady_clock::now() - start).count();
  showProgress(done, failed, done);

  CompiledAgent passing{
      &analysis.machine, &analysis.graph, {.whyPartial = "no case that passed covers it"}};
  size_t turns = 0, unobserved = 0, shown = 0;
  std::set<std::string> ownFaults;
  for (const CaseResult &result : results) {
    turns += result.answers.size();
    unobserved += result.unobserved;
    if (result.hasPassed())
      passing.suite.cases.push_back(*result.played);
    else if (result.verdict == NotRun && result.fault)
      ownFaults.insert(result.fault->message);
    if (llvm::is_contained({Failed, Flaky, UnexpectedPass}, result.verdict) &&
        ++shown <= MostTranscripts)
      llvm::outs() << fmt::format("{} {}\n{}", result.verdictName().upper(), result.played->name,
                                  run::transcript(result, compilation.sources));
  }
  if (shown > MostTranscripts)
    llvm::outs() << fmt::format("and {} more in the report\n", shown - MostTranscripts);
  llvm::outs() << fmt::format("{}: {}; {} in {:.2f} s\n", analysis.machine.agent->name,
                              run::tally(results), plural(turns, "turn"), seconds);
  if (unobserved > 0)
    llvm::outs() << fmt::format("  {} unchecked, since the connector shows no intents or buttons\n",
                                plural(unobserved, "check"));
  for (const std::string &message : ownFaults)
    llvm::outs() << "  not run: " << message << "\n";

  passing.coverage = measure(analysis, passing.suite);
  std::erase_if(settings.address.secrets, [&](const std::string &secret) {
    return !StringRef(settings.address.url).contains(secret);
  });
  writeReports(
      output, "run",
      run::report(results,
                  settings.address.secrets.empty() ? publicUrl(settings.address.url) : "the bot",
                  {compilation.model,
                   compilation.sources,
                   passing,
                   {},
                   {},
                   {},
                   {},
                   compilation.diagnostics}));
  auto has = [&](CaseResult::Verdict verdict) {
    return std::ranges::count(results, verdict, &CaseResult::verdict) > 0;
  };
  bool hasChecked =
      llvm::any_of(results, [](const CaseResult &result) { return result.verdict < Unchecked; });
  return has(Failed)                  ? ExitStatus::Failed
         : has(NotRun) || !hasChecked ? ExitStatus::CouldNotRun
                                      : ExitStatus::Done;
}

} // namespace tspec
