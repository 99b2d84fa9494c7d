#pragma once

#include <vector>

#include "gate/kind.h"
#include "kinds/shader/play/recording.h"

/// Decides whether a shader has changed. Identity and staging need no driver, so builds that draw and builds
/// that do not can share baselines. Pictures, where both sides have them, add when and how much an edit
/// shows.
namespace fx::shader {

/// `edited` is the file that `after` was made from, or null.
gate::Comparison compareRecordings(const ShaderBaseline& before, const ShaderBaseline& after,
                                   const SourceText* edited);

/// `flags` are the run's.
gate::Comparison checkSubject(const ShaderBaseline& stored, const Subject& subject,
                              const std::vector<SetupFlag>& flags);

/// Draws every frame of both, if they can be drawn.
gate::Comparison compareSubjects(Subject one, Subject other, const std::vector<SetupFlag>& flags,
                                 const gate::CompareOptions& options);

/// Gives `next`, which has an identity and no pictures, those of `stored` if they still show it.
void keepPictures(const ShaderBaseline& stored, ShaderBaseline& next);

}  // namespace fx::shader
