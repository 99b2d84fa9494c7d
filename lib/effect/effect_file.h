#pragma once

#include <memory>
#include <optional>

#include "base/finding.h"
#include "base/source.h"
#include "base/value.h"
#include "effect/effect.h"

namespace fx {

namespace creator {
struct ParticleComponent;
}

/// The notation of a file, whatever it describes.
enum class Syntax : std::uint8_t {
  Text,   ///< Not parsed: whoever takes it has a parser of its own.
  Table,  ///< Rows of particles. It may be of any size, so it is streamed later, and has no text here.
  Json,
  XmlPlist,
  BinaryPlist,
  Pex,
  Component,   ///< One of a prefab or scene. Its document holds only the values of `--set`.
  Unreadable,  ///< Its findings say why.
};

/// A file as far as it is the same for every engine. It is parsed once, and shared by all the assets in it
/// and all the targets that read them.
struct ParsedFile {
  SourceText source;
  Syntax syntax = Syntax::Text;
  /// For a pex, its elements are mapped to the keys of a plist.
  Document document;
  /// The parser's.
  Findings findings;
  /// Nothing of the content is left to see, as in a Git LFS pointer, so only its name tells what it was.
  bool contentLost = false;
  /// For a component: the text of its file, which it shares with the others there, and the component itself.
  std::shared_ptr<const SourceText> whole;
  std::shared_ptr<const creator::ParticleComponent> component;

  /// What its spans point into.
  const SourceText& wholeSource() const { return whole ? *whole : source; }
};

/// `Json` is effect version 2 or later. `Component` is Creator's 2D one.
enum class Format : std::uint8_t {
  Json1,
  Json,
  XmlPlist,
  BinaryPlist,
  Pex,
  DesignerJson,
  Component,
  Component3d
};

/// Whether it has one emitter, and a plist's keys.
constexpr bool isLegacy(Format format) {
  return format != Format::Json1 && format != Format::Json && format != Format::Component3d;
}

/// An effect as one engine reads it, with the values that it came from, so that findings can point at them.
class EffectFile {
 public:
  explicit EffectFile(std::shared_ptr<const ParsedFile> parsed)
      : findings(parsed->findings), root_(parsed, &parsed->document.root), parsed_(std::move(parsed)) {}

  const ParsedFile& parsed() const { return *parsed_; }
  const SourceText& source() const { return parsed_->wholeSource(); }

  /// The object that holds the effect. In every legacy format it has a plist's keys. For a 3D component it is
  /// effect JSON, whose values stand at the fields that they come from.
  const Value& root() const { return *root_; }

  /// For an engine that sees other values than the parser found. The parsed file stays as it is.
  void replaceRoot(Value root) { root_ = std::make_shared<const Value>(std::move(root)); }

  Format format = Format::Json;
  /// Empty when an error leaves the simulation undefined. Other errors leave it set.
  std::optional<Effect> effect;
  /// The parser's, then the reader's.
  Findings findings;

 private:
  std::shared_ptr<const Value> root_;
  std::shared_ptr<const ParsedFile> parsed_;
};

}  // namespace fx
