#pragma once

#include "command.h"
#include "gate/asset.h"

/// The one place that names the kinds. A new one adds its options to the table in kinds.cpp, and itself to
/// the list there.
namespace fx::tools {

/// Appends the options that the kinds take in this command.
void addKindOptions(Command& command);

/// Every kind, set up by those options. Ends the run if a `--set` fits none of the operands.
gate::Kinds kindsFrom(const Arguments& arguments, os::Files& files, const project::Settings& settings);

}  // namespace fx::tools
