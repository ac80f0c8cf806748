#pragma once

#include "frontend/TextFile.h"

namespace tspec {

/// A JSON or YAML document as a plain tree with Locations, for formats that come in both spellings.
struct Data {
  enum class Kind { Absent, Scalar, List, Map };
  Kind kind = Kind::Absent;
  std::string text;
  /// A list's items, or a map's values.
  std::vector<Data> items;
  /// Its key in the map that holds it.
  std::string key;
  Location at;

  /// An absent value if this is no map, or has no such key.
  const Data &operator[](StringRef wanted) const;
  explicit operator bool() const { return kind != Kind::Absent; }
};

/// These give an absent value after reporting an error.
Data readJsonData(ReadContext context, FileId file);
Data readYamlData(ReadContext context, FileId file);

} // namespace tspec
