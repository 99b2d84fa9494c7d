#pragma once

#include "gate/convert/batch.h"
#include "measure/look_difference.h"

/// The jobs of `migrate` and `export-plist` for effects. gate/convert/batch.h runs them.
namespace fx::particles {

/// What the two conversions of an effect share: each writes a file, reads it back as every command would, and
/// replays both.
class EffectJob : public convert::Job {
 public:
  EffectJob(const gate::Asset& asset, convert::Batch& batch, std::span<const convert::ResultKind> kinds)
      : convert::Job(asset, kinds), batch_(batch), settings_(asset.settings()) {}

 protected:
  /// Keeps the findings about the input that matter to a conversion. An error counts as a warning if the
  /// input `plays` all the same.
  void passOn(const Findings& findings, bool plays);

  /// The input's effect, with all else that it holds in its extras. What they cannot hold is reported.
  Effect wholeEffect(const EffectFile& input);

  Finding& report(const Rule& rule, std::string message, std::string help = {});

  /// The same, on how far the result looks from its source. What a player would notice is at least a warning.
  Finding& reportLook(const Rule& rule, std::string_view opening, const measure::LookDifference& look);

  /// Sets the name, or reports the error and gives no picture.
  convert::Picture named(Result<convert::Picture> picture, const TextureName& name);

  /// Reads an output as every command would. Empty after a mismatch.
  std::optional<EffectFile> readBack(const std::string& path, const std::string& bytes);

  /// Warns of what `validate` will refuse in the products, which are among `files`.
  void checkResults(const std::vector<convert::NewFile>& files);

  /// Empty after an error that ends the replay.
  std::optional<std::uint64_t> hashOf(const Effect& effect);

  /// Adds the files of a product's pictures.
  static void addPictures(const convert::Product& product, std::vector<convert::NewFile>& files);

  /// One for each emitter of the input. Their faults are passed on.
  std::vector<image::Texture> texturesOf(const EffectFile& input);

  convert::Batch& batch_;
  const project::Settings& settings_;
};

/// A file's content alone, without the name that can make anything an effect.
ParsedFile parsedContent(std::string_view bytes);

/// Brings any effect to the earliest of versions 2 and 3 that can hold it. Without an output folder, a JSON
/// effect is rewritten in place, and a legacy file is outdated in a check and an error otherwise.
std::unique_ptr<convert::Job> migrationOf(const gate::Asset& asset, const EffectFile& input,
                                          convert::Batch& batch);

/// Writes plists for the target of the settings. The batch needs an output folder.
std::unique_ptr<convert::Job> plistExportOf(const gate::Asset& asset, const EffectFile& input,
                                            convert::Batch& batch);

/// The keys of the parameters that differ, as "size and color". Empty if none does.
std::string differingKeys(const Emitter& one, const Emitter& other);

}  // namespace fx::particles
