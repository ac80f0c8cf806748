#include "runtime/llm/Llm.h"

namespace tspec::schema {

WireJson text(unsigned longest) { return {{"type", "string"}, {"maxLength", longest}}; }
WireJson oneOf(const std::vector<std::string> &choices) {
  return {{"type", "string"}, {"enum", choices}};
}
WireJson number(size_t least, size_t most) {
  return {{"type", "integer"}, {"minimum", least}, {"maximum", most}};
}
WireJson truth() { return {{"type", "boolean"}}; }
WireJson list(const WireJson &items, unsigned least, unsigned most) {
  return {{"type", "array"}, {"items", items}, {"minItems", least}, {"maxItems", most}};
}

WireJson object(const WireJson &fields) {
  WireJson whole{{"type", "object"}, {"properties", fields}, {"additionalProperties", false}};
  for (const auto &field : fields.items())
    whole["required"].push_back(field.key());
  return whole;
}

std::string faultIn(const WireJson &value, const WireJson &schema, const std::string &path) {
  std::string type = schema["type"];
  if (type == "integer" ? !value.is_number_integer() : type != value.type_name())
    return fmt::format("{} is no JSON {}", path, type);
  if (type == "integer" && (value < schema["minimum"] || value > schema["maximum"]))
    return fmt::format("{} is not from {} to {}", path, dump(schema["minimum"]),
                       dump(schema["maximum"]));
  if (schema.contains("enum") && std::ranges::count(schema["enum"], value) == 0)
    return fmt::format("{} is not one of {}", path, dump(schema["enum"]));
  if (schema.contains("maxLength") &&
      countCharacters(value.get<std::string>()) > schema["maxLength"].get<size_t>())
    return fmt::format("{} is longer than {} characters", path, dump(schema["maxLength"]));
  if (type == "array" && (value.size() < schema["minItems"].get<size_t>() ||
                          value.size() > schema["maxItems"].get<size_t>()))
    return fmt::format("{} needs from {} to {} items", path, dump(schema["minItems"]),
                       dump(schema["maxItems"]));
  for (size_t index = 0; type == "array" && index < value.size(); ++index)
    if (std::string fault = faultIn(value[index], schema["items"], "an item of " + path);
        !fault.empty())
      return fault;
  if (type == "object")
    for (const auto &field : schema["properties"].items())
      if (std::string fault =
              faultIn(follow(value, field.key()), field.value(), "'" + field.key() + "'");
          !fault.empty())
        return fault;
  return "";
}

} // namespace tspec::schema
