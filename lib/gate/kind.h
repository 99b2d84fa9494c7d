#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gate/asset.h"
#include "gate/comparison.h"
#include "gate/porting.h"
#include "gate/preview.h"
#include "measure/cost.h"
#include "measure/table.h"
#include "render/footage.h"

namespace fx::convert {
class Job;
struct Batch;
}  // namespace fx::convert

/// The interface between the commands and what they work on. docs/internals/architecture.md says how to add a
/// kind.
namespace fx::gate {

// See gate/live.h.
class Stage;
struct Panel;
struct StageOptions;

/// What the loader and the reports know of a kind.
struct KindTraits {
  /// What reports count, such as "effect", and what the first line of its baselines says.
  std::string_view noun;
  /// In lower case, with their dots. A walk through a folder looks only at files that have one.
  std::span<const std::string_view> extensions;
  /// Whether those files are left unparsed, because the kind has a parser of its own.
  bool plainText = false;
  /// Whether `stats` has anything to say of it. If not, its files are skipped.
  bool hasStats = true;
  /// Whether it is one particle effect, which has a budget, and whose particles tell all that it looks like.
  bool isOneEffect = false;
  /// Whether it takes `--set` as an option of its own, which its baselines state apart from the file.
  bool keepsAssignments = false;
  /// The endings of files that hold such assets among much else. See `Kind::unpack`.
  std::span<const std::string_view> containers;
  /// Of those, the ones whose parts make one effect, and share a budget. A level's do not.
  std::span<const std::string_view> wholes;
};

/// What was found in a file with an ending of `KindTraits::containers`.
struct Unpacked {
  struct Part {
    std::string name;
    /// Another name that the user may call it by. Several parts may share it.
    std::string alias;
    std::shared_ptr<const ParsedFile> parsed;
  };
  std::vector<Part> parts;
  /// Why the file as a whole cannot be read.
  Findings faults;
  /// With `InputFile::asWhole`, the parts are those of a `Whole`, and these two say the rest of it.
  std::size_t idle = 0;
  bool prefersWhole = false;
};

struct LintResult {
  Findings findings;
  /// False if a fault kept some rules from running, so that the absence of a finding proves nothing.
  bool complete = true;
  /// Other inputs that it plays. They are checked too, even if the user did not name them.
  std::vector<project::InputFile> uses;
};

/// The hash of a replay, or of one aspect of it.
struct NamedHash {
  std::string aspect;
  std::uint64_t value = 0;
};

struct CompareOptions {
  std::optional<measure::Tolerance> tolerance;
};

/// The tables that only a scene has: a row for each event, for each effect, or for each term of a fitted cost
/// model.
enum class Listing : std::uint8_t { Events, Effects, Fit };

/// All that the commands can do with one kind of asset: particles, scenes or shaders. Commands and drivers
/// see only this interface, and one list in tools/kinds.cpp registers the implementations.
///
/// Threads share one object. An asset is never a baseline, unless a method says so.
class Kind {
 public:
  explicit Kind(KindTraits given) : traits(given) {}
  virtual ~Kind() = default;

  const KindTraits traits;

  /// The `Asset::part` of each asset of this kind in a file: none, one empty name for the whole file, or
  /// several.
  virtual std::vector<std::string> recognise(const ParsedFile& file) const = 0;

  /// Words of which each file that it recognises has one, in its text or its name. A walk passes over a whole
  /// document that has none without parsing it. With no signs, every file of its endings is parsed.
  virtual std::vector<std::string> signs() const { return {}; }

  /// Stands in for parsing and `recognise`, for a file that is one of its `containers` by its ending. Empty
  /// if it is none by its content. It may `markLines`.
  virtual std::optional<Unpacked> unpack(const Workspace& /*workspace*/, const project::InputFile& /*file*/,
                                         const std::shared_ptr<SourceText>& /*source*/) const {
    return std::nullopt;
  }

  /// The errors that keep it from playing, as far as they show without playing it.
  virtual Findings loadErrors(const Asset& /*asset*/) const { return {}; }

  /// The asset with a value of `--set` in place of its own. `loadErrors` then judges the value.
  virtual Result<Asset, UnknownName> assign(const Asset& /*asset*/, const Assignment& /*assignment*/) const {
    return UnknownName{};
  }

  // set and edit

  /// The bytes of the asset's whole file after the edits, and otherwise as they were. `loadErrors` then
  /// judges the values. By default, an error that says that such files are not edited.
  virtual Result<std::string> edit(const Asset& asset, std::span<const Edit> edits) const;

  /// The editor's controls, as far as the file can be read. By default, none.
  virtual Panel panel(const Asset& asset, const StageOptions& options) const;

  /// Plays it in the editor. The asset may be a baseline. By default, a finding that says that it cannot.
  virtual OrFindings<std::unique_ptr<Stage>> stage(const Asset& asset, const StageOptions& options) const;

  // validate

  /// Empty if there is nothing to check in this asset, which then counts as skipped.
  virtual std::optional<LintResult> lint(const Asset& asset) const = 0;

  /// A last guard before a fix overwrites a file: whether it still loads and, with `keepsLook`, plays the
  /// same.
  virtual bool isSoundFix(const Asset& /*before*/, const Asset& /*after*/, bool /*keepsLook*/) const {
    return true;
  }

  // replay-hash and diff-frames

  /// The particles that it shows, for `--dump` and the defaults below. By default, a finding that says that
  /// it has none.
  virtual OrFindings<measure::Playback> open(const Asset& asset) const;

  /// What `replay-hash` prints. By default, the hash of what `open` plays.
  virtual OrFindings<std::vector<NamedHash>> hashes(const Asset& asset) const;

  /// A baseline, as gate/baseline_text.h frames it. `previous` is null or the one that it replaces, which may
  /// be damaged; settings that the user did not choose carry over from it. What the baseline will be blind
  /// to, such as a texture that was not found, is added to `warnings`.
  virtual OrFindings<std::string> record(const Asset& asset, const SourceText* previous,
                                         Findings& warnings) const = 0;

  /// Compares a baseline (before) with the asset (after), played with the baseline's settings.
  virtual Comparison check(const SourceText& baseline, const Asset& asset) const = 0;

  /// Compares two assets of this kind, which may be one file in two workspaces. Either may be a baseline.
  Comparison compare(const Asset& before, const Asset& after, const CompareOptions& options) const;

  /// Adds what keeps one asset from looking on another engine as it does today. `porting` has the errors that
  /// `lint` finds only there. By default, any noticeable difference.
  virtual void port(const Asset& before, const Asset& after, const Comparison& comparison,
                    Porting& porting) const;

  // stats, over `seeds` runs. By default, the cost and the statistics of what `open` plays, and no other
  // table.

  virtual OrFindings<measure::Cost> cost(const Asset& asset, std::uint32_t seeds) const;
  virtual OrFindings<measure::Table> perFrame(const Asset& asset, std::uint32_t seeds) const;
  virtual OrFindings<measure::Table> table(const Asset& /*asset*/, Listing /*listing*/) const {
    return measure::Table{};
  }

  // render and pages

  /// Faults that do not stop the pictures are added to `findings`. See `softenForPictures`.
  virtual OrFindings<render::Footage> draw(const Asset& asset, const render::PictureOptions& options,
                                           Findings& findings) const = 0;

  /// What a page shows of `asset`, beside `other` if that is not null. Either may be a baseline.
  virtual Preview preview(const Asset& /*asset*/, const Asset* /*other*/) const { return {}; }

  // migrate and export-plist. Null if the asset is not for that command, and is skipped.

  virtual std::unique_ptr<convert::Job> migrate(const Asset& asset, convert::Batch& batch) const;
  virtual std::unique_ptr<convert::Job> exportPlist(const Asset& asset, convert::Batch& batch) const;

 protected:
  /// An answer of `recognise`.
  static std::vector<std::string> wholeFileIf(bool recognised) {
    return std::vector<std::string>(recognised ? 1 : 0);
  }

 private:
  // The cases of `compare`, besides `check`.

  virtual Comparison compareAssets(const Asset& before, const Asset& after,
                                   const CompareOptions& options) const = 0;

  /// `check` the other way round. By default, its result with the sides swapped.
  virtual Comparison compareWithBaseline(const Asset& before, const SourceText& after) const;

  /// By default, `identical` or `changed` by their lines.
  virtual Comparison compareBaselines(const SourceText& before, const SourceText& after) const;
};

/// Makes the faults of textures warnings at most: the picture is made without the texture, or with the one
/// that was meant.
inline void softenForPictures(std::span<Finding> findings) {
  for (Finding& finding : findings) finding.severity = std::min(finding.severity, Severity::Warning);
}

}  // namespace fx::gate
