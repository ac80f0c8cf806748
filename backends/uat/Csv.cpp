#include "backends/uat/Uat.h"

namespace tspec::uat {
namespace {

class Sheet {
public:
  explicit Sheet(std::initializer_list<StringRef> header) { add(header); }

  void add(std::initializer_list<StringRef> cells) {
    for (const StringRef &cell : cells) {
      text += &cell == cells.begin() ? "\"" : ",\"";
      // A spreadsheet would run it as a formula.
      if (StringRef start = cell.ltrim(); !start.empty() && StringRef("=+-@").contains(start[0]))
        text += '\'';
      text += llvm::join(llvm::split(cell, '"'), "\"\"") + "\"";
    }
    text += "\r\n";
  }

  std::string text;
};

/// These tools have no common form for a table of data, so each row is a test of its own.
struct Instance {
  std::string id, title, chapter, precondition;
  std::vector<std::pair<std::string, std::string>> steps;
};

std::vector<Instance> instancesOf(const TestBook &book) {
  std::vector<Instance> instances;
  for (const Chapter &chapter : book.chapters) {
    for (auto [index, test] : llvm::enumerate(chapter.tests)) {
      // Where no data was found, the tester chooses it.
      auto columns = test.data.empty() ? ArrayRef<std::string>() : ArrayRef(test.columns);
      for (size_t row = 0; !test.isListedOnly && row < std::max<size_t>(test.data.size(), 1);
           ++row) {
        std::vector<std::string> values;
        for (auto [column, name] : llvm::enumerate(columns))
          values.push_back(name + " = " + test.data[row][column]);
        auto fill = [&](std::string text) {
          for (auto [column, name] : llvm::enumerate(columns))
            text = llvm::join(llvm::split(text, "<" + name + ">"), test.data[row][column]);
          return text;
        };
        Instance &instance = instances.emplace_back(
            Instance{test.stableId + (values.empty() ? "" : fmt::format("/{}", row + 1)),
                     fmt::format("{} {} {}{}", chapter.id, testNumber(index), test.description,
                                 values.empty() ? "" : " (" + llvm::join(values, ", ") + ")"),
                     chapter.title, llvm::join(test.preconditions, "\n")});
        for (const Procedure::Row &step : rowsWithCheck(test))
          instance.steps.emplace_back(fill(cellOf(step.inputs)), fill(cellOf(step.results)));
      }
    }
  }
  return instances;
}

/// For a tool without a column for it, the precondition is the first step.
std::vector<std::pair<std::string, std::string>> stepsWithPrecondition(const Instance &test) {
  auto steps = test.steps;
  if (!test.precondition.empty())
    steps.emplace(steps.begin(), "Establish the precondition", test.precondition);
  return steps;
}

} // namespace

OutputFiles xray(const TargetInput &input) {
  constexpr size_t longestSummary = 254;
  Sheet sheet{"Test ID", "Summary", "Test Type", "Action", "Expected Result"};
  for (const Instance &test : instancesOf(input.book))
    for (const auto &[action, result] : stepsWithPrecondition(test))
      sheet.add({test.id, abbreviate(test.title, longestSummary), "Manual", action, result});
  return {{"tests.csv", sheet.text}};
}

OutputFiles testRail(const TargetInput &input) {
  constexpr size_t longestTitle = 249;
  Sheet sheet{"Title",         "Section",      "References",
              "Preconditions", "Steps (Step)", "Steps (Expected Result)"};
  for (const Instance &test : instancesOf(input.book)) {
    for (auto [index, step] : llvm::enumerate(test.steps)) {
      if (index == 0)
        sheet.add({abbreviate(test.title, longestTitle), test.chapter, test.id, test.precondition,
                   step.first, step.second});
      else
        sheet.add({"", "", "", "", step.first, step.second});
    }
  }
  return {{"tests.csv", sheet.text}};
}

OutputFiles azure(const TargetInput &input) {
  constexpr size_t longestTitle = 126;
  Sheet sheet{"ID",          "Work Item Type", "Title", "Test Step",
              "Step Action", "Step Expected",  "State"};
  for (const Instance &test : instancesOf(input.book)) {
    sheet.add({"", "Test Case", abbreviate(test.title, longestTitle), "", "", "", "Design"});
    for (auto [index, step] : llvm::enumerate(stepsWithPrecondition(test)))
      sheet.add({"", "", "", std::to_string(index + 1), step.first, step.second, ""});
  }
  return {{"tests.csv", sheet.text}};
}

} // namespace tspec::uat
