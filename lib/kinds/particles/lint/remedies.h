#pragma once

#include <vector>

#include "base/assignment.h"
#include "kinds/particles/lint/subject.h"
#include "measure/screen_fill.h"

/// Edits that bring an effect within a budget, and near to it. Each is replayed as `validate` will replay it.
/// There are none if the file's share of such work does not find any.
namespace fx::particles {

/// Thins out the rates, the bursts and the pools together. `peak` is what the effect has now.
std::vector<Edit> remedyForCount(LintedEffect& subject, double peak, double budget);

/// Takes half of the cut from the count and half from the sizes, so that neither the density nor the shape is
/// lost. Areas are in pixels.
std::vector<Edit> remedyForArea(LintedEffect& subject, double area, double budget,
                                measure::ScreenSize screen);

/// The edit of one emitter's pool.
Edit poolEdit(const LintedEffect& subject, std::size_t emitter, std::uint32_t capacity);

}  // namespace fx::particles
