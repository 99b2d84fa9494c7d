#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "base/finding.h"

namespace fx::legacy {

/// An XML file as pugixml reads it, with the way back to positions in the source. An element's first text is
/// its own `value`, which halves the nodes of a plist. Nothing here limits their number.
class XmlTree {
 public:
  /// Reports syntax errors, and anything around the root element.
  explicit XmlTree(Reporter& reporter);

  /// After an error, it holds what came before. Null if there is no element.
  pugi::xml_node root() const { return document_.document_element(); }
  bool complete() const { return complete_; }

  /// Of a name or a value that this tree handed out.
  Span spanOfName(const char* name) const;
  Span spanOfValue(pugi::xml_attribute attribute) const;
  /// What stands between the element's tags; its name if it has a single tag.
  Span spanOfContent(pugi::xml_node element) const;

 private:
  pugi::xml_parse_result parse(std::size_t length);
  std::size_t endOfRoot(std::size_t before) const;
  void reportError(const pugi::xml_parse_result& result);
  void reportStart();
  void reportEnd(std::size_t end);

  Reporter& reporter_;
  std::string_view text_;
  /// pugixml parses in place, so a pointer into this is an offset into the source.
  std::string buffer_;
  pugi::xml_document document_;
  bool complete_ = false;
};

}  // namespace fx::legacy
