#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/diagnostics.h"
#include "kinds/shader/read/shader_file.h"

// yaml-cpp, made to read as the editor's js-yaml does. The tree is built from the parser's events, because
// yaml-cpp's own nodes leave `<<` as an ordinary key and take a key twice without complaint, and because each
// copy that an alias makes has to be counted.
namespace fx::shader {
namespace {

/// The text for the parser, and the offset in the file of each of its bytes and of its end.
struct CleanYaml {
  std::string text;
  std::vector<std::uint32_t> offsets;

  std::uint32_t offsetOf(const YAML::Mark& mark) const {
    return offsets[std::min<std::size_t>(std::max(mark.pos, 0), text.size())];
  }
};

/// Does what the editor does to the text before it parses. `slashComments` is for Creator 2, which also drops
/// `//`.
CleanYaml cleanYaml(std::string_view file, Span block, bool slashComments) {
  // The first line end keeps the parser from taking the first bytes for a byte order mark.
  CleanYaml clean{"\n", {block.offset}};
  bool inComment = false;
  int brackets = 0;
  for (std::uint32_t at = block.offset; at < block.end(); ++at) {
    const auto put = [&](std::string_view bytes) {
      clean.text += bytes;
      clean.offsets.resize(clean.text.size(), at);
    };
    const std::string_view two = file.substr(at, 2);
    const char c = two[0];
    if (c == '#' || (slashComments && two == "//")) inComment = true;
    if (c == '\r' || c == '\n') inComment = false;
    if (inComment || two == "\r\n") continue;
    if (c == '[' || c == '{') ++brackets;
    if (c == ']' || c == '}') --brackets;
    put(c == '\t' ? "  " : c == '\r' ? "\n" : two.substr(0, 1));
    // The editor's parser needs no space here; yaml-cpp does.
    if (brackets > 0 && (two == ":[" || two == ":{")) put(" ");
  }
  clean.offsets.push_back(block.end());
  return clean;
}

/// yaml-cpp gives every scalar as a string. This types the ones without quotes.
Value::Kind plainKind(const std::string& text) {
  if (isOneOf(text, {"true", "True", "TRUE", "false", "False", "FALSE"})) return Value::Kind::Boolean;
  const bool hex = text.size() > 2 && text.starts_with("0x") &&
                   text.find_first_not_of("0123456789abcdefABCDEF", 2) == std::string::npos;
  if (hex || parseInteger(text)) return Value::Kind::Integer;
  return parseDouble(text) ? Value::Kind::Real : Value::Kind::String;
}

class YamlTreeBuilder : public YAML::EventHandler {
 public:
  YamlTreeBuilder(std::string_view file, const CleanYaml& clean) : file_(file), clean_(clean) {}

  Value root;

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    finish({.span = {clean_.offsetOf(mark), 0}}, anchor, mark);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw YAML::ParserException(mark, "an alias stands inside its own anchor");
    count(found->second, open_.size());
    finish(found->second, YAML::NullAnchor, mark);
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    // yaml-cpp's tag for a scalar without quotes.
    const bool plain = tag == "?";
    Value value{.kind = plain ? plainKind(text) : Value::Kind::String, .text = text};
    if (value.kind == Value::Kind::Boolean) value.text = lowerCase(text);
    const std::uint32_t start = clean_.offsetOf(mark);
    // An anchor or a quote may stand before the text.
    const std::size_t skip = file_.substr(start, text.size() + 64).find(text);
    value.span = skip == std::string_view::npos ? Span{start, 1}
                                                : Span{static_cast<std::uint32_t>(start + skip),
                                                       static_cast<std::uint32_t>(text.size())};
    finish(std::move(value), anchor, mark);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    begin(Value::array(), anchor, mark);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    begin(Value::object(), anchor, mark);
  }
  void OnSequenceEnd() override { end(); }
  void OnMapEnd() override { end(); }

 private:
  /// A list or map whose end has not come yet.
  struct Open {
    Value value;
    YAML::anchor_t anchor;
    YAML::Mark mark;
    /// A key that waits for its value.
    std::optional<Value> key;
    std::set<std::string> keys;
    /// What `<<` names. It goes in last, so that the map's own keys win wherever they stand.
    std::vector<Value> merged;
  };

  /// Charges for a copy of `value`, since aliases of aliases grow exponentially. Long texts count as several
  /// values.
  void count(const Value& value, std::size_t depth) {
    values_ += 1 + (value.text.size() + value.key.size()) / 64;
    if (values_ > kMostYamlValues) {
      throw OverLimit(value.span, fmt::format("the YAML part expands to over {} values", kMostYamlValues));
    }
    if (depth > limits::kNesting) {
      throw OverLimit(value.span, fmt::format("the YAML part nests deeper than {}", limits::kNesting));
    }
    for (const Value& child : value.children) count(child, depth + 1);
  }

  void begin(Value value, YAML::anchor_t anchor, const YAML::Mark& mark) {
    value.span = {clean_.offsetOf(mark), 1};
    count(value, open_.size());
    open_.push_back({std::move(value), anchor, mark});
  }

  void end() {
    Open done = std::move(open_.back());
    open_.pop_back();
    for (Value& source : done.merged) {
      if (!source.isObject()) throw YAML::ParserException(done.mark, "<< can only merge maps");
      for (Value& member : source.children) {
        if (done.keys.insert(member.key).second) done.value.children.push_back(std::move(member));
      }
    }
    finish(std::move(done.value), done.anchor, done.mark);
  }

  void finish(Value value, YAML::anchor_t anchor, const YAML::Mark& mark) {
    if (value.children.empty() || anchor != YAML::NullAnchor) count(value, open_.size());
    if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
    if (open_.empty()) {
      root = std::move(value);
    } else if (open_.back().value.isArray()) {
      open_.back().value.children.push_back(std::move(value));
    } else {
      addToMap(open_.back(), std::move(value), mark);
    }
  }

  static void addToMap(Open& map, Value value, const YAML::Mark& mark) {
    if (!map.key) {
      if (value.text != "<<" && !map.keys.insert(value.text).second) {
        throw YAML::ParserException(mark, fmt::format("the key {} occurs twice", inQuotes(value.text)));
      }
      map.key = std::move(value);
      return;
    }
    if (map.key->text != "<<") {
      value.key = map.key->text;
      value.keySpan = map.key->span;
      if (value.kind == Value::Kind::Null) value.span = value.keySpan;
      map.value.children.push_back(std::move(value));
    } else if (value.isArray()) {
      std::move(value.children.begin(), value.children.end(), std::back_inserter(map.merged));
    } else {
      map.merged.push_back(std::move(value));
    }
    map.key.reset();
  }

  std::string_view file_;
  const CleanYaml& clean_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Value> anchors_;
  std::size_t values_ = 0;
};

}  // namespace

std::optional<Value> parseYaml(std::string_view text, Span block, bool slashComments, DiagnosticLog& log) {
  const CleanYaml clean = cleanYaml(text, block, slashComments);
  std::istringstream stream(clean.text);
  YamlTreeBuilder builder(text, clean);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    // yaml-cpp takes a line that is indented less than the first for the start of another document.
    YamlTreeBuilder surplus(text, clean);
    if (!parser.HandleNextDocument(surplus)) return std::move(builder.root);
    log.add(rules::kShaderSyntax, {{surplus.root.span},
                                   "",
                                   "bad YAML: this does not continue what precedes it",
                                   "check the indentation",
                                   1001});
  } catch (const YAML::Exception& error) {
    // The second byte of a GBK or Shift-JIS character may be a backslash or a bracket.
    const bool isUtf8 = findInvalidUtf8(clean.text) == std::string_view::npos;
    log.add(rules::kShaderSyntax, {{{clean.offsetOf(error.mark), 1}},
                                   "",
                                   "bad YAML: " + error.msg,
                                   isUtf8 ? "check the indentation; # starts a comment even inside quotes"
                                          : "save the file as UTF-8: some of its text is not",
                                   1001});
  }
  return std::nullopt;
}

}  // namespace fx::shader
