// Only what every release of SENSEI and TRACER's validator accept alike is written: forward() over
// explicit lists, a count of conversations, and personas as sentences.
#include "backends/sensei/Script.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace tspec::sensei {
namespace {

StringRef sentenceFor(StringRef persona) {
  return llvm::StringSwitch<StringRef>(persona)
      .Case("conversational", "You are chatty and friendly, and add small talk to your requests.")
      .Case("curious", "You like to know how things work, and ask follow-up questions.")
      .Case("direct", "You come straight to the point, in as few words as you can.")
      .Case("disorganized", "Your thoughts wander, and you give details in no particular order.")
      .Case("elderly", "You are old and not used to chatbots, so you write politely and ask for "
                       "things to be explained.")
      .Case("formal", "You write in a formal register, with whole sentences and no slang.")
      .Case("impatient",
            "You are in a hurry, and show annoyance at any delay or repeated question.")
      .Case("rude", "You are curt and impolite, and never thank anyone.")
      .Case("sarcastic", "You make dry, ironic remarks about what you are told.")
      .Default("You doubt what you are told, and ask whether it is really so.");
}

/// The role and the descriptions of outputs become prompt templates.
std::string forTemplate(StringRef text) {
  return spellString(llvm::join(llvm::split(llvm::join(llvm::split(text, '{'), "{{"), '}'), "}}"));
}

StringRef outputType(const Type &type) {
  if (type.isList)
    return "string";
  return type.name == "number" ? "float"
         : llvm::is_contained({"int", "money", "date", "time"}, type.name) && !type.entity
             ? StringRef(type.name)
             : "string";
}

std::string spellVariable(const Script &script, size_t index) {
  const auto &rows = script.simulation.rows;
  bool isNumeric = script.isNumeric(index);
  bool isWhole = isNumeric && llvm::all_of(rows, [&](const std::vector<Cell> &row) {
                   return row[index].value.number()->isWhole();
                 });
  std::string text =
      fmt::format("    - {}:\n        function: forward()\n        type: {}\n        data:\n",
                  spellString(script.simulation.profile.variables[index].name),
                  isWhole     ? "int"
                  : isNumeric ? "float"
                              : "string");
  for (const std::vector<Cell> &row : rows)
    text += "          - " +
            (isNumeric ? row[index].value.number()->str(isWhole ? 0 : 1)
                       : spellString(row[index].text)) +
            "\n";
  return text;
}

std::string spellStyles(const Profile &profile) {
  std::vector<std::string> styles;
  for (StringRef style : profile.styles)
    if (style != "random" && style != "single_question")
      styles.push_back(style == "change_mind"         ? "change your mind"
                       : style == "spelling_mistakes" ? "make spelling mistakes"
                                                      : wordsOf(style));
  if (profile.languages.size() > 1)
    styles.push_back(
        "change language: [" +
        llvm::join(llvm::map_range(llvm::drop_begin(profile.languages),
                                   [](StringRef tag) { return spellString(languageName(tag)); }),
                   ", ") +
        "]");
  if (styles.empty())
    return "    - default\n";
  bool isRandom = llvm::is_contained(profile.styles, "random");
  std::string text = isRandom ? "    - random:\n" : "";
  for (const std::string &style : styles)
    text += (isRandom ? "        - " : "    - ") + style + "\n";
  return text;
}

} // namespace

std::string spellProfile(const Script &script) {
  const Profile &profile = script.simulation.profile;
  std::string text = fmt::format(
      "test_name: {}\n\nllm:\n  model: {}\n  temperature: {}\n\nuser:\n  language: {}\n  role: "
      "{}\n  context:",
      spellString(script.testName), spellString(profile.llm.empty() ? "gpt-4o-mini" : profile.llm),
      profile.temperature ? profile.temperature->str(1) : "0.8",
      spellString(languageName(profile.languages[0])), forTemplate(profile.role));
  std::vector<std::string> context = profile.context;
  if (!profile.persona.empty())
    context.emplace_back(sentenceFor(profile.persona));
  // SENSEI and the validator spell this style differently, so neither spelling loads in both.
  if (llvm::is_contained(profile.styles, "single_question"))
    context.emplace_back("Ask for only one thing in each message.");
  if (context.empty())
    context.emplace_back("Pursue each of your goals.");
  for (const std::string &sentence : context)
    text += "\n    - " + spellString(sentence);

  text += "\n  goals:\n";
  for (const Profile::Goal &goal : profile.goals) {
    std::string words;
    for (const Piece &piece : goal.text)
      words += piece.isText() ? piece.text : "{{" + profile.variables[piece.index].name + "}}";
    text += "    - " + spellString(words) + "\n";
  }
  for (size_t index = 0; index < profile.variables.size(); ++index)
    text += spellVariable(script, index);

  text += fmt::format("\nchatbot:\n  is_starter: false\n  fallback: {}\n  output:{}\n",
                      spellString(profile.fallback), profile.outputs.empty() ? " []" : "");
  for (const Output &output : profile.outputs) {
    std::string description = StringRef(output.description).trim().empty()
                                  ? "The " + wordsOf(output.name)
                                  : output.description;
    StringRef form = output.type.isList                     ? " (separated by commas)"
                     : output.type.kind == Type::Kind::Bool ? " (yes or no)"
                                                            : "";
    text += fmt::format("    - {}:\n        type: {}\n        description: {}\n",
                        spellString(output.name), outputType(output.type),
                        forTemplate(description + form.str()));
  }
  return text +
         fmt::format(
             "\nconversation:\n  number: {}\n  goal_style:\n    {}: {}\n  interaction_style:\n{}",
             script.simulation.rows.size(),
             profile.stopsEarly ? "all_answered:\n      limit" : "steps", profile.turns,
             spellStyles(profile));
}

} // namespace tspec::sensei
