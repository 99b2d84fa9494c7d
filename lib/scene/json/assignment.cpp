#include "scene/json/assignment.h"

#include <algorithm>

#include "effect/json/key_path.h"
#include "effect/json/text_edit.h"
#include "scene/json/fire_reader.h"
#include "scene/json/reader.h"

namespace fx::scene {
namespace {

/// Any key of `materials` defines one, so a misspelt name would make a material that nothing uses.
std::optional<UnknownName> unknownMaterialIn(std::string_view name, const Value& root) {
  if (!json::takeStep(name, "fire.materials") || name.empty()) return std::nullopt;
  const std::vector<GridMaterial> builtIn = builtInMaterials();
  std::vector<std::string_view> known;
  known.reserve(builtIn.size());
  for (const GridMaterial& material : builtIn) known.emplace_back(material.name);
  if (const Value* own = root.find("fire")->find("materials")) {
    for (const Value& material : own->children) known.emplace_back(material.key);
  }
  if (std::any_of(known.begin(), known.end(), [&](auto each) { return json::takeStep(name, each); }))
    return std::nullopt;
  return json::unknownAmong(json::firstStep(name), known);
}

}  // namespace

Result<ParsedFile, UnknownName> assignInScene(const ParsedFile& file, const Assignment& assignment) {
  const Value& root = file.document.root;
  const std::string_view top = json::firstStep(assignment.name);
  // These have no defaults of which a part could be changed.
  if ((top == "fire" || top == "timeline") && top != assignment.name && root.find(top) == nullptr)
    return UnknownName{};
  if (auto unknown = unknownMaterialIn(assignment.name, root)) return *std::move(unknown);
  ParsedFile copy = file;
  const auto pointer =
      json::putAt(copy.document.root, assignment.name, json::parseTypedValue(assignment.value));
  if (!pointer) return pointer.error();
  Findings findings;
  Reporter reporter(copy.source, findings);
  readScene(copy.document.root, reporter);
  if (const auto read = json::requireKeyRead(findings, *pointer); !read) return read.error();
  return copy;
}

Result<std::string> editScene(const ParsedFile& file, std::span<const Edit> edits) {
  if (!file.document.complete) return Error{"the file is not whole JSON, so it must first be mended by hand"};
  ParsedFile edited = file;
  for (const Edit& edit : edits) {
    if (edit.verb != Edit::Verb::Set) {
      if (const Status done = json::applyEdit(edited.document.root, edit); !done) return done.error();
      continue;
    }
    Result<ParsedFile, UnknownName> next = assignInScene(edited, {edit.name, edit.value});
    if (!next) return json::asError(next.error(), edit.name);
    edited = *std::move(next);
  }
  return encodeLike(file.source, json::respelled(file.source, file.document.root, edited.document.root));
}

}  // namespace fx::scene
