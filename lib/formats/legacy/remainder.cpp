#include "formats/legacy/remainder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <pugixml.hpp>

#include "base/number.h"
#include "base/rules/convert.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/any_format.h"
#include "formats/legacy/code_pages.h"
#include "formats/legacy/keys.h"

namespace fx::legacy {
namespace {

/// More would be no notes of an author, and could take the result past the limit on values.
constexpr std::size_t kMostComments = 1000;

bool isXml(const EffectFile& file) {
  return file.format == Format::XmlPlist || file.format == Format::Pex;
}

/// The file was read before, so an error can lie only after its root, where pugixml keeps what it has.
void parseWithRemarks(std::string_view text, pugi::xml_document& document) {
  document.load_buffer(text.data(), text.size(), pugi::parse_full | pugi::parse_ws_pcdata_single,
                       pugi::encoding_utf8);
}

/// Empty if there is none, or if it does not matter. A byte order mark wins over it.
std::string declaredCodePage(const SourceText& source) {
  if (source.encoding != Encoding::Utf8 || !source.byteOrderMarks.empty() || isAscii(source.text)) return {};
  pugi::xml_document document;
  parseWithRemarks(source.text, document);
  std::string name = document.child("xml").attribute("encoding").value();
  // After a slash, iconv would take options.
  const bool counts =
      lowerCase(name) != "utf-8" && lowerCase(name) != "utf8" && name.find('/') == std::string::npos;
  return counts ? name : std::string();
}

/// Goes through one file, and reports what its effect does not hold.
class RemainderSearch : pugi::xml_tree_walker {
 public:
  RemainderSearch(const EffectFile& file, Findings& findings)
      : file_(file), reporter_(file.source(), findings) {}

  /// Gives the comments.
  Value run() && {
    for (const Value& member : file_.root().children) {
      const std::optional<Key> key = findKey(member.key);
      if (!key || infoOf(*key).type == KeyType::Text) {
        checkKept(member, member.key);
      } else if (infoOf(*key).type != KeyType::Flag) {
        checkUnused(member);
      }
    }
    if (isXml(file_)) {
      pugi::xml_document document;
      parseWithRemarks(file_.source().text, document);
      document.traverse(*this);
    }
    return std::move(comments_);
  }

 private:
  Finding& lose(Span span, std::string_view key, std::string message, std::string help = {}) {
    return reporter_.add(rules::kConversionLoss, span, key, std::move(message), std::move(help));
  }

  void checkText(std::string_view text, Span span, const std::string& key, const std::string& what) {
    // UTF-16 was converted on reading, when half a pair became U+FFFD.
    const bool wasBroken =
        file_.source().encoding != Encoding::Utf8 && text.find("\xEF\xBF\xBD") != std::string_view::npos;
    if (!wasBroken && findInvalidUtf8(text) == std::string_view::npos) return;
    lose(span, validUtf8(key),
         fmt::format("{} has characters that cannot be read, which become replacement marks", what),
         "save the file as UTF-8, or name its code page as the encoding in its first line");
  }

  /// A value that goes into the extras as it is, below the top-level key `key`.
  void checkKept(const Value& value, const std::string& key) {
    checkText(value.key, value.keySpan, key, fmt::format("the key {}", inQuotes(value.key)));
    checkText(value.text, value.span, key, fmt::format("the text of {}", inQuotes(key)));
    const std::string_view text = trimmed(value.text);
    // An id or a serial number: a double would round it, or drop the zeros at its front.
    const bool isCode =
        text.size() > 1 && text.find_first_not_of("0123456789") == std::string_view::npos &&
        (text[0] == '0' || (text.size() > 15 && !(value.kind == Value::Kind::Integer && parseInteger(text))));
    if (value.isNumber() && (isCode || !parseDouble(text))) {
      lose(value.span, key,
           fmt::format("{} holds {}, which cannot be kept as it is written", inQuotes(key), inQuotes(text)));
    } else if (value.kind == Value::Kind::Null && file_.format != Format::DesignerJson) {
      lose(value.span, key,
           fmt::format("{} holds a kind of value that plists do not have, which is left out", inQuotes(key)));
    }
    for (const Value& child : value.children) checkKept(child, key);
  }

  /// The reader says nothing of a key that is not in use. Editors often leave template text there.
  void checkUnused(const Value& member) {
    const std::string_view text = trimmed(member.text);
    const bool isPlain =
        member.children.empty() && (text.empty() || member.kind == Value::Kind::Boolean || parseDouble(text));
    if (isPlain || std::any_of(file_.findings.begin(), file_.findings.end(),
                               [&](const Finding& told) { return told.key == member.key; }))
      return;
    lose(member.span, member.key,
         fmt::format("{} is not in use and holds no number, so its text is left out", member.key))
        .severity = Severity::Note;
  }

  /// Whether the readers pass over a node whose parent they read.
  bool isPassedOver(pugi::xml_node node) const {
    const pugi::xml_node parent = node.parent();
    const bool isElement = node.type() == pugi::node_element;
    if (node.type() == pugi::node_pi) return true;
    if (!isElement && node.type() != pugi::node_pcdata && node.type() != pugi::node_cdata) return false;
    if (!isElement && trimmed(node.value()).empty())
      return node.type() == pugi::node_pcdata && std::string_view(parent.name()) == "string";
    if (file_.format == Format::Pex) {
      if (isElement) return depth() == 2 || (depth() == 0 && !node.first_attribute().empty());
      return depth() == 1 ||
             (depth() == 2 && (!parent.first_attribute().empty() || node != parent.text().data()));
    }
    const std::string_view around = parent.name();
    const bool holdsValues = around == "dict" || around == "array";
    if (!isElement) return holdsValues || around == "plist";
    if (around == "plist")
      return node != parent.find_child([](pugi::xml_node each) { return each.type() == pugi::node_element; });
    return depth() > 0 && !holdsValues;
  }

  bool for_each(pugi::xml_node& node) override {
    const Span span{static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0)), 1};
    if (node.type() == pugi::node_comment && comments_.children.size() < kMostComments) {
      checkText(node.value(), span, std::string(kCommentsName), "this comment");
      comments_.add(Value::string(validUtf8(node.value())));
    } else if (node.type() == pugi::node_comment || isPassedOver(node)) {
      const std::string_view words = *node.name() != '\0' ? node.name() : trimmed(node.value());
      lose(span, validUtf8(node.parent().name()),
           depth() == 0 && node.type() == pugi::node_element
               ? fmt::format("the attributes of {} are left out", inQuotes(words))
           : words.empty() ? "this text of white space alone becomes an empty one"
                           : fmt::format("{} is no key or value, so it is left out", inQuotes(words)));
      // The reporter takes no more.
      return ++passedOver_ < Reporter::kMostPerRule;
    }
    return true;
  }

  const EffectFile& file_;
  Reporter reporter_;
  Value comments_ = Value::array();
  std::size_t passedOver_ = 0;
};

}  // namespace

Effect withRemainder(const EffectFile& file, const ReadOptions& options, Findings& findings) {
  Effect effect = file.effect.value();
  const SourceText& source = file.source();
  // Engines take the bytes as they are, and so does our reader. Only the extras come from the decoded text.
  std::optional<EffectFile> decoded;
  if (const std::string codePage = isXml(file) ? declaredCodePage(source) : ""; !codePage.empty()) {
    if (std::optional<std::string> text = fromCodePage(source.text, codePage))
      decoded = formats::readEffect(source.path, *std::move(text), options);
    if (decoded && decoded->effect) {
      Emitter& emitter = effect.emitters[0];
      emitter.extras = decoded->effect->emitters[0].extras;
      if (findInvalidUtf8(emitter.look.texture.name) != std::string_view::npos)
        emitter.look.texture = decoded->effect->emitters[0].look.texture;
      if (findInvalidUtf8(source.text) == std::string_view::npos) {
        findings.push_back(
            fileFinding(rules::kConversionLoss, source.path,
                        fmt::format("its text is read as {}, as its first line says, but it may be UTF-8",
                                    inQuotes(codePage)),
                        "if the result's text is garbled, write encoding=\"UTF-8\" there"));
      }
    } else {
      decoded.reset();
    }
  }
  Value comments = RemainderSearch(decoded ? *decoded : file, findings).run();
  if (!comments.children.empty()) (effect.extras = Value::object()).add(kCommentsName, std::move(comments));
  return effect;
}

}  // namespace fx::legacy
