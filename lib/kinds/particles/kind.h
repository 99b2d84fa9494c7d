#pragma once

#include <memory>

#include "gate/kind.h"

/// Particles as the commands see them. kind.cpp only connects the other files of this folder.
namespace fx::particles {

/// Effects in every format, and frame dumps. They are one kind because they can be compared with each other.
std::unique_ptr<gate::Kind> makeKind();

/// Whether an asset is an effect, sound or not, and no dump or baseline.
bool isEffect(const gate::Asset& asset);

}  // namespace fx::particles
