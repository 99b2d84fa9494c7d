#pragma once

#include "gate/diff.h"

/// What a reviewer needs to know of a result besides its verdict.
namespace fx::gate {

/// Fills in all of that, from the result's comparison and its assets.
void review(DiffResult& result, const DiffOptions& options);

/// Adds what a player will see to the result of `Kind::check`.
void addSight(Comparison& comparison, const SourceText& baseline, const Asset& asset);

/// Sets `twin`, among results that have been through `review`.
void findTwins(std::vector<DiffResult>& results);

/// False also where that cannot be told.
bool hasSameBytes(const Workspace& before, const Workspace& after, const FilePair& files);

/// That of its comparison, or what has kept it from being played.
std::string sightInWords(const DiffResult& result);

}  // namespace fx::gate
