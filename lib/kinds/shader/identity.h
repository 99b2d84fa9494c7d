#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "gate/comparison.h"
#include "kinds/shader/read/material.h"
#include "kinds/shader/read/shader_file.h"

/// What makes two shaders the same: equal states, and equal code in every variant. The code is taken before
/// any
/// `#if` is decided, so one digest covers all variants at once. It comes from our own tokens and leaves the
/// engine's chunks as names, so it is the same with any compiler, driver or system, and with or without an
/// engine folder. Baselines store all this, so no spelling here may change without a new format.
namespace fx::shader {

struct FactKey {
  /// A technique, pass or stage, as a path into the YAML: "techniques[0].passes[1].frag". Or `kWholeFile`.
  std::string place;
  std::string name;

  bool operator==(const FactKey&) const = default;
  bool operator<(const FactKey& other) const {
    return std::tie(place, name) < std::tie(other.place, other.name);
  }
};

inline constexpr const char* kWholeFile = "file";

struct Fact {
  /// A value in one spelling, or a digest.
  std::string text;
  /// Where it starts in the file. Empty in a chunk, and in a baseline.
  Span span;
  /// For code in the file, each token with the digest up to it. Two trails part at the edit.
  std::vector<std::pair<std::uint64_t, Span>> trail;

  bool operator==(const Fact& other) const { return text == other.text; }
};

using Facts = std::map<FactKey, Fact>;

/// What a fact counts towards `kMostWork`. Anchors and nesting multiply names, and so does a baseline's "in".
inline std::size_t weightOf(const FactKey& key, std::string_view text) {
  return 128 + key.place.size() + key.name.size() + text.size();
}

struct ShaderIdentity {
  /// All that the YAML tells the engine, such as "depthStencilState.depthWrite", and the dialect.
  Facts states;
  /// A digest of the code of every stage, from the file and the project's chunks.
  std::uint64_t programs = 0;
  /// That code by program, function and `#if` arm, as "fs/frag()/if:USE_FLASH". These only name an edit: code
  /// that moves to another program changes them, and not `programs`.
  Facts pieces;
  /// Whether the engine's chunks were at hand, and then a digest of each that is included.
  bool hasEngine = false;
  Facts engineChunks;
  /// What its materials set, with their names as places. Absent where materials were not looked for.
  std::optional<Facts> materials;
};

OrFindings<ShaderIdentity> identityOf(const SourceText& source, const ShaderEnvironment& environment);

/// Reads the materials' textures.
Facts factsOf(std::span<const Material> materials, const ShaderEnvironment& environment);

/// By name. Materials that set the same have one digest.
std::map<std::string, std::uint64_t> digestsByMaterial(const Facts& facts);

/// The two halves of `identityOf`. They throw `OverLimit`.
void addStates(const ShaderFile& file, WorkBudget& budget, ShaderIdentity& identity);
void addCode(const ShaderFile& file, WorkBudget& budget, ShaderIdentity& identity);

/// Makes a comparison of pictures `changed` if the identities differ, and names the edits. Returns how many
/// there are. `edited` is the file of `after`, or null.
std::size_t judgeEdits(const ShaderIdentity& before, const ShaderIdentity& after, const SourceText* edited,
                       gate::Comparison& comparison);

}  // namespace fx::shader
