#pragma once

#include <string_view>

#include "effect/parameters.h"

/// What an effect makes of the table of parameters: which rows have no say in it, and which version it needs.
namespace fx {

/// Why a parameter has no say in an emitter, in words that follow "because". Empty if it has.
std::string_view reasonIgnored(const Parameter<Emitter>& parameter, const Emitter& emitter);

/// The earliest version of the format that can hold the effect: 2 or 3.
int versionFor(const Effect& effect);

}  // namespace fx
