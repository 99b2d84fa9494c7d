#pragma once

#include <cstdint>
#include <vector>

#include "gate/comparison.h"
#include "kinds/shader/play/baseline.h"

/// How a shader is staged: the flags of its `// fxgate:` comment and of the command line, and the images that
/// they name. None of that is in its identity. Pictures show what an edit of it does, and where there are
/// none it is compared here.
namespace fx::shader {

/// A flag that is `given` takes the place of a stored one that sets the same thing.
std::vector<SetupFlag> mergedFlags(std::vector<SetupFlag> stored, const std::vector<SetupFlag>& given);

/// Fills in `images`, for a baseline that has its identity and flags.
void addImageDigests(const ShaderEnvironment& environment, ShaderBaseline& baseline);

/// Equal for two baselines that are staged alike.
std::uint64_t stagingDigest(const ShaderBaseline& baseline);

/// Makes the comparison `changed` if an image was edited, or, unless `picturesTell`, if a flag was. It is
/// `partial` if nothing tells whether an image is the same.
void judgeStaging(const ShaderBaseline& before, const ShaderBaseline& after, bool picturesTell,
                  gate::Comparison& comparison);

}  // namespace fx::shader
