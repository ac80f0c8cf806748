#include "frontend/Xml.h"

#include "ir/Limits.h"

namespace tspec {

bool parseXml(ReadContext context, FileId file, pugi::xml_document &document) {
  if (!file)
    return false;
  StringRef text = context.sources.text(file);
  pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(),
                           pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
  if (!result) {
    context.diagnostics.report(
        Diag::InvalidXml,
        {file, static_cast<uint32_t>(std::min<size_t>(result.offset, text.size()))},
        "invalid XML: {}", result.description());
    return false;
  }
  struct Gauge : pugi::xml_tree_walker {
    pugi::xml_node last;
    bool for_each(pugi::xml_node &node) override {
      last = node;
      return std::cmp_less_equal(depth(), limits::Nesting);
    }
  } gauge;
  if (document.traverse(gauge))
    return true;
  context.diagnostics.report(Diag::Limit, locate(file, gauge.last),
                             "elements nest deeper than the limit of {}", limits::Nesting);
  return false;
}

} // namespace tspec
