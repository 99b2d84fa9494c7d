#pragma once

#include "gate/diff.h"

/// What a reviewer needs to know of a result besides its verdict.
namespace fx::gate {

/// Fills in all of that, from the result's comparison and its assets.
void review(DiffResult& result, const DiffOptions& options);

/// Sets `twin`, among results that have been through `review`.
void findTwins(std::vector<DiffResult>& results);

/// False also where that cannot be told.
bool hasSameBytes(const Workspace& before, const Workspace& after, const FilePair& files);

/// What a player will see of it, or else why that is not known, as a sentence without its full stop.
std::string sightInWords(const DiffResult& result);

}  // namespace fx::gate
