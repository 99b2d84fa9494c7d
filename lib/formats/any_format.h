#pragma once

#include <memory>

#include "effect/effect_file.h"
#include "effect/target.h"
#include "formats/legacy/effect_reader.h"

/// From the text of a particle file in any format to an effect, in two steps: parsing, which is the same for
/// every engine, and reading, which is not.
namespace fx::formats {

/// Tells the syntax of `file.source` by its content, since games give their files any ending, and parses it.
/// After a syntax error the document holds the values before it.
void parse(ParsedFile& file);

/// Whether a parsed file is a particle effect. One that is damaged counts if any sign of that is left, so
/// that a gate reports it and does not skip it.
bool isEffect(const ParsedFile& file);

/// Of such a file. Effect JSON of any version gives `Json`, since only its reader tells them apart.
Format formatOf(const ParsedFile& file);

/// Words of which every such file has one, in its text or in its name in lower case.
std::vector<std::string> signsOfEffects();

/// Reads such a file as the options' engine does. Faults become findings.
EffectFile readEffect(std::shared_ptr<const ParsedFile> parsed, const ReadOptions& options,
                      legacy::UnreadKeys unread = legacy::UnreadKeys::Kept);

/// Both steps, for bytes that nothing else looks at. What is no effect gives neither effect nor findings.
EffectFile readEffect(std::string path, std::string bytes, const ReadOptions& options);

/// The part of `readEffect` that games link: for a complete document of a known format that is no component.
void readDocument(EffectFile& file, const ReadOptions& options,
                  legacy::UnreadKeys unread = legacy::UnreadKeys::Kept);

/// If the file has too many values, that becomes its one finding.
bool isWithinLimit(EffectFile& file);

/// Whether the file's name has this lower-case ending, in any case.
bool isNamed(const ParsedFile& file, std::string_view ending);

}  // namespace fx::formats
