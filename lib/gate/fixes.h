#pragma once

#include <string>
#include <vector>

#include "gate/asset.h"

/// Makes fixes in a user's file, and keeps every other byte of it.
namespace fx::gate {

struct FixedText {
  std::string text;
  /// How many fixes went into it.
  std::size_t count = 0;
  bool keepsLook = true;
};

/// Of two fixes that overlap only the first is made; the other needs another round.
FixedText withFixes(const SourceText& source, std::vector<const Fix*> fixes);

inline bool canBeFixed(const Finding& finding) {
  return finding.fix || !finding.remedy.empty();
}

inline bool keepsLook(const Finding& finding) {
  return finding.fix && finding.fix->keepsLook;
}

/// The bytes of the asset's file with the `fix` or the `remedy` of one of its findings.
Result<std::string> fixedBytes(const Asset& asset, const Finding& finding);

/// What `--diff` prints for a file that would have `text`.
std::string patchOf(const os::Files& files, const project::InputFile& file, const SourceText& original,
                    std::string_view text);

/// Writes only if the bytes on the disk are still exactly what `original` encodes to.
Status rewrite(os::Files& files, const project::InputFile& file, const SourceText& original,
               std::string_view text);

}  // namespace fx::gate
