#pragma once

#include "gate/porting.h"
#include "kinds/particles/compared_side.h"

namespace fx::particles {

/// `Kind::port` for one legacy file as two engines read it. Each thing that they read differently is tried by
/// itself, so that only those are named which a player would notice.
void addObstacles(const ComparedSide& today, const ComparedSide& ported, const EffectFile& file,
                  gate::Porting& porting);

}  // namespace fx::particles
