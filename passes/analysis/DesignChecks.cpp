#include "passes/analysis/DesignChecks.h"

#include "ir/Spelling.h"

namespace tspec {
namespace {

void checkSharedPhrases(const Analysis &analysis, Diagnostics &diagnostics) {
  const Machine &machine = analysis.machine;
  const Repertoire &repertoire = analysis.repertoire;
  std::set<std::pair<PhraseId, PhraseId>> reported;
  for (auto [bucketId, rival] : analysis.space.rivals) {
    const Bucket &bucket = repertoire.buckets[bucketId];
    for (GroupId group : bucket.groups) {
      for (const Saying &saying : repertoire.groups[group].sayings) {
        std::string text = repertoire.spell(saying, saying.fills);
        std::vector<Reading> readings = analysis.dialogue.matcher.read(text);
        auto other = std::ranges::find(readings, rival, &Reading::intent);
        if (!saying.phrase || other == readings.end() || !other->phrase ||
            !reported.insert(std::minmax(saying.phrase, other->phrase)).second)
          continue;
        diagnostics
            .report(Diag::SharedPhrase, machine.phrases[saying.phrase].phrase->at,
                    "{} is a phrase of both '{}' and '{}'", quote(text),
                    machine.intent(bucket.intent).name, machine.intent(rival).name)
            .note(machine.phrases[other->phrase].phrase->at,
                  "it is not sent where either could match");
      }
    }
  }
}

} // namespace

void checkDesign(const Analysis &analysis, Diagnostics &diagnostics) {
  checkSharedPhrases(analysis, diagnostics);
}

} // namespace tspec
