#include "frontend/Data.h"

#include "frontend/Json.h"
#include "ir/Limits.h"

#include <yaml-cpp/yaml.h>

namespace tspec {
namespace {

Data convert(const Json &json) {
  Data data{.at = json.at()};
  if (json.isArray()) {
    data.kind = Data::Kind::List;
    for (const Json &item : json.items())
      data.items.push_back(convert(item));
  } else if (json.isObject()) {
    data.kind = Data::Kind::Map;
    for (const auto &[key, value] : json.fields())
      data.items.emplace_back(convert(value)).key = key;
  } else if (json) {
    data.kind = Data::Kind::Scalar;
    data.text = json.string();
  }
  return data;
}

class YamlConverter {
public:
  struct PastLimit {
    Location at;
  };

  /// Aliases can make a small file stand for a huge tree.
  YamlConverter(FileId file, size_t bytes)
      : file(file), weightLeft(static_cast<int64_t>(64 * bytes + 16 * limits::Megabyte)) {}

  Location locate(const YAML::Mark &mark) const {
    return {file, static_cast<uint32_t>(std::max(mark.pos, 0)), 1};
  }

  Data convert(const YAML::Node &node, unsigned depth) {
    Data data{.text = node.Scalar(), .at = locate(node.Mark())};
    weightLeft -= static_cast<int64_t>(sizeof(Data) + data.text.size());
    if (depth > limits::Nesting || weightLeft < 0)
      throw PastLimit{data.at};
    data.kind = node.IsScalar()     ? Data::Kind::Scalar
                : node.IsSequence() ? Data::Kind::List
                : node.IsMap()      ? Data::Kind::Map
                                    : Data::Kind::Absent;
    for (const auto &item : node) {
      if (node.IsMap())
        data.items.emplace_back(convert(item.second, depth + 1)).key =
            convert(item.first, depth + 1).text;
      else
        data.items.push_back(convert(item, depth + 1));
    }
    return data;
  }

private:
  FileId file;
  int64_t weightLeft;
};

} // namespace

const Data &Data::operator[](StringRef wanted) const {
  static const Data absent;
  auto found = std::ranges::find(items, wanted, &Data::key);
  return kind == Kind::Map && found != items.end() ? *found : absent;
}

ArrayRef<Data> Data::list(Diagnostics &diagnostics) const {
  if (kind == Kind::List)
    return items;
  if (*this)
    diagnostics.report(Diag::InvalidField, at, "expected a list{}",
                       key.empty() ? "" : fmt::format(" for \"{}\"", key));
  return {};
}

const Data &Data::require(StringRef wanted, Diagnostics &diagnostics) const {
  const Data &found = (*this)[wanted];
  if (found && (found.kind != Kind::Scalar || !found.trimmed().empty()))
    return found;
  std::vector<StringRef> keys;
  for (const Data &item : items)
    keys.emplace_back(item.key);
  std::string near = closestName(wanted, keys);
  diagnostics.report(Diag::InvalidField, at, "\"{}\" is missing{}{}", wanted,
                     key.empty() ? "" : fmt::format(" from \"{}\"", key),
                     near.empty() || near == wanted ? "" : fmt::format("; is \"{}\" meant?", near));
  return found;
}

Data readJsonData(ReadContext context, FileId file) { return convert(Json::parse(context, file)); }

Data readYamlData(ReadContext context, FileId file) {
  Data documents = readYamlDocuments(context, file);
  return documents.items.empty() ? Data() : std::move(documents.items[0]);
}

Data readYamlDocuments(ReadContext context, FileId file) {
  if (!file)
    return {};
  StringRef text = context.sources.text(file);
  YamlConverter converter(file, text.size());
  try {
    Data documents{.kind = Data::Kind::List, .at = {file}};
    for (const YAML::Node &document : YAML::LoadAll(text.str()))
      documents.items.push_back(converter.convert(document, 0));
    return documents;
  } catch (const YAML::Exception &error) {
    context.diagnostics.report(Diag::InvalidYaml, converter.locate(error.mark), "invalid YAML: {}",
                               error.msg);
  } catch (const YamlConverter::PastLimit &past) {
    context.diagnostics.report(
        Diag::Limit, past.at,
        "nesting is deeper than the limit of {}, or aliases expand to over 64 times the file",
        limits::Nesting);
  }
  return {};
}

} // namespace tspec
