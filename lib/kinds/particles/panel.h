#pragma once

#include "gate/live.h"

/// The editor's controls for an effect. They come from the table of parameters, and for a legacy file from
/// its table of keys too, so a new row of either appears by itself.
namespace fx::particles {

gate::Panel panelOf(const gate::Asset& asset);

}  // namespace fx::particles
