#pragma once

#include <fxgate/effect.h>

#include "runtime/drawer.h"
#include "runtime/player.h"

struct fxgate::Effect::State {
  fx::runtime::Player player;
  fx::runtime::Drawer drawer;
};
