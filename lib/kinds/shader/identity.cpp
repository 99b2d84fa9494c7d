#include "kinds/shader/identity.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "kinds/shader/read/render_state.h"

namespace fx::shader {
namespace {

constexpr std::size_t kMostNamedPieces = 4;

/// One side may be null.
struct FactEdit {
  const FactKey* key;
  const Fact* before;
  const Fact* after;
};

std::vector<FactEdit> editsBetween(const Facts& before, const Facts& after) {
  std::vector<FactEdit> edits;
  for (const auto& [key, fact] : after) {
    const auto was = before.find(key);
    if (was == before.end() || was->second != fact)
      edits.push_back({&key, was == before.end() ? nullptr : &was->second, &fact});
  }
  for (const auto& [key, fact] : before) {
    if (!after.contains(key)) edits.push_back({&key, &fact, nullptr});
  }
  return edits;
}

/// "fs/frag()/else:A,B" as "frag() in fs, under the #else of A, B". A chunk's name may hold slashes too.
std::string pieceInWords(std::string_view name) {
  const auto takeLast = [&] {
    const std::size_t slash = name.rfind('/');
    const std::string_view last = name.substr(slash + 1);
    name = name.substr(0, slash);
    return last;
  };
  if (name.find('/') == std::string_view::npos) return fmt::format("the {}", name);
  std::string_view scope = takeLast();
  std::string arm;
  if (const std::size_t colon = scope.find(':'); colon != std::string_view::npos) {
    const std::string_view word = scope.substr(0, colon);
    arm = fmt::format(", under {} {}", word == "else" ? "the #else of" : fmt::format("#{}", word),
                      scope.substr(colon + 1));
    scope = takeLast();
  }
  return fmt::format("{} in {}{}", scope, name, arm);
}

/// Puts edits into the words of a comparison.
class EditNamer {
 public:
  EditNamer(const SourceText* source, gate::Comparison& comparison)
      : source_(source), comparison_(comparison) {}

  /// An edit that several passes share counts once.
  std::size_t count() const { return count_; }

  void nameStates(const ShaderIdentity& before, const ShaderIdentity& after) {
    std::set<std::string_view> names;
    for (const FactEdit& edit : editsBetween(before.states, after.states)) {
      const auto& [place, name] = *edit.key;
      comparison_.parameters.push_back({"", place == kWholeFile ? name : fmt::format("{}.{}", place, name),
                                        valueOf(edit.before, name, before),
                                        valueOf(edit.after, name, after)});
      if (edit.after != nullptr && comparison_.edited.line == 0) lineOf(edit.after->span);
      // The same key in two places is one edit only if an anchor gave it to both.
      if (names.insert(name).second || edit.after == nullptr || edit.after->span.offset != lastOffset_)
        ++count_;
      if (edit.after != nullptr) lastOffset_ = edit.after->span.offset;
    }
  }

  void namePieces(const Facts& before, const Facts& after) {
    std::map<std::string_view, std::vector<FactEdit>> byName;
    for (const FactEdit& edit : editsBetween(before, after)) byName[edit.key->name].push_back(edit);
    std::size_t named = 0;
    for (const auto& [name, edits] : byName) {
      if (++named > kMostNamedPieces) break;
      const FactEdit& first = edits.front();
      std::string note =
          fmt::format("{}{}: {} {}", first.key->place,
                      edits.size() > 1 ? " and " + counted(edits.size() - 1, "more stage") : "",
                      first.before == nullptr  ? "added"
                      : first.after == nullptr ? "removed"
                                               : "edited",
                      pieceInWords(name));
      comparison_.notes.push_back(note + whereIs(first));
    }
    nameRest(byName.size());
  }

  void nameMaterials(const Facts& before, const Facts& after) {
    const auto was = digestsByMaterial(before);
    const auto is = digestsByMaterial(after);
    for (const FactEdit& edit : editsBetween(before, after)) {
      const auto& [material, name] = *edit.key;
      if (was.contains(material) && is.contains(material)) {
        comparison_.parameters.push_back({"", fmt::format("{}:{}", material, name),
                                          edit.before != nullptr ? edit.before->text : "unset",
                                          edit.after != nullptr ? edit.after->text : "unset"});
      } else if (name == "technique") {
        comparison_.notes.push_back(fmt::format("the material {} {}", material,
                                                is.contains(material) ? "is new" : "no longer uses it"));
      }
      ++count_;
    }
  }

  void nameChunks(const Facts& before, const Facts& after) {
    std::vector<FactEdit> edits = editsBetween(before, after);
    // One that comes or goes follows from an edit that is named already.
    std::erase_if(edits,
                  [](const FactEdit& edit) { return edit.before == nullptr || edit.after == nullptr; });
    for (std::size_t i = 0; i < std::min(edits.size(), kMostNamedPieces); ++i)
      comparison_.notes.push_back(fmt::format("the engine's chunk {} differs", edits[i].key->name));
    nameRest(edits.size());
  }

 private:
  static std::string valueOf(const Fact* fact, std::string_view name, const ShaderIdentity& side) {
    if (fact != nullptr) return fact->text;
    const auto dialect = side.states.find({kWholeFile, "dialect"});
    if (dialect == side.states.end() || name.find("State.") == std::string_view::npos) return "unset";
    const std::string_view usual =
        defaultState(name.substr(name.rfind('.') + 1),
                     kDialectNames.parse(dialect->second.text).value_or(Dialect::Creator3));
    return usual.empty() ? "unset" : std::string(usual);
  }

  void nameRest(std::size_t edits) {
    count_ += edits;
    if (edits > kMostNamedPieces)
      comparison_.notes.push_back(
          fmt::format("and {} of code", counted(edits - kMostNamedPieces, "more edit")));
  }

  /// 0 if unknown. The first line that is asked for becomes that of the comparison.
  std::uint32_t lineOf(Span span) {
    if (source_ == nullptr || span.length == 0) return 0;
    const Location location = locate(*source_, span);
    if (comparison_.edited.line == 0) {
      comparison_.edited = location;
      comparison_.edited.excerpt.clear();
      comparison_.edited.marked = {};
    }
    return location.line;
  }

  std::string whereIs(const FactEdit& edit) {
    if (edit.after == nullptr) return "";
    Span span = edit.after->span;
    const auto& trail = edit.after->trail;
    const bool exact = edit.before != nullptr && !edit.before->trail.empty() && !trail.empty();
    if (exact) {
      const auto parting =
          std::mismatch(trail.begin(), trail.end() - 1, edit.before->trail.begin(), edit.before->trail.end(),
                        [](const auto& a, const auto& b) { return a.first == b.first; });
      span = parting.first->second;
    }
    const std::uint32_t line = lineOf(span);
    return line == 0 ? "" : fmt::format(", {} line {}", exact ? "at" : "which starts at", line);
  }

  const SourceText* source_;
  gate::Comparison& comparison_;
  std::size_t count_ = 0;
  std::uint32_t lastOffset_ = 0;
};

/// Whether they differ in more than names and copies: renaming a material changes nothing on the screen.
bool setOtherThings(const Facts& before, const Facts& after) {
  std::array<std::set<std::uint64_t>, 2> digests;
  const auto was = digestsByMaterial(before);
  for (const auto& [name, digest] : was) digests[0].insert(digest);
  for (const auto& [name, digest] : digestsByMaterial(after)) {
    if (const auto same = was.find(name); same != was.end() && same->second != digest) return true;
    digests[1].insert(digest);
  }
  return digests[0] != digests[1];
}

}  // namespace

OrFindings<ShaderIdentity> identityOf(const SourceText& source, const ShaderEnvironment& environment) {
  DiagnosticLog log(source);
  try {
    if (const std::optional<ShaderFile> file = readShaderFile(source, environment, log)) {
      ShaderIdentity identity;
      WorkBudget budget;
      addStates(*file, budget, identity);
      addCode(*file, budget, identity);
      return identity;
    }
  } catch (const OverLimit& limit) {
    log.add(limit);
  }
  return errorsOf(log.take());
}

std::size_t judgeEdits(const ShaderIdentity& before, const ShaderIdentity& after, const SourceText* edited,
                       gate::Comparison& comparison) {
  const bool statesDiffer = before.states != after.states;
  const bool codeDiffers = before.programs != after.programs;
  const bool chunksDiffer = before.hasEngine && after.hasEngine && before.engineChunks != after.engineChunks;
  const bool piecesDiffer = before.pieces != after.pieces;
  const bool materialsMoved = before.materials && after.materials && *before.materials != *after.materials;
  const bool materialsDiffer = materialsMoved && setOtherThings(*before.materials, *after.materials);
  if (before.hasEngine != after.hasEngine)
    comparison.notes.emplace_back("only one side has the engine's chunks, so those were not compared");
  if (!statesDiffer && !codeDiffers && !chunksDiffer && !materialsDiffer &&
      comparison.verdict != gate::Verdict::Changed) {
    comparison.stale = piecesDiffer || materialsMoved;
    return 0;
  }
  EditNamer namer(edited, comparison);
  namer.nameStates(before, after);
  namer.namePieces(before.pieces, after.pieces);
  if (codeDiffers && !piecesDiffer) comparison.notes.emplace_back("the code of a stage is in another order");
  if (chunksDiffer) namer.nameChunks(before.engineChunks, after.engineChunks);
  if (materialsDiffer) namer.nameMaterials(*before.materials, *after.materials);
  if (!comparison.firstFrame) {
    if (statesDiffer) comparison.moved.emplace_back("states");
    if (codeDiffers || chunksDiffer) comparison.moved.emplace_back("code");
    if (materialsDiffer) comparison.moved.emplace_back("materials");
  }
  comparison.verdict = gate::Verdict::Changed;
  if (statesDiffer || codeDiffers || piecesDiffer || materialsDiffer) comparison.cause = gate::Cause::File;
  return namer.count();
}

}  // namespace fx::shader
