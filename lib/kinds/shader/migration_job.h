#pragma once

#include <memory>

#include "gate/kind.h"

/// What `migrate` does with one shader: where the rewritten text goes, and what is said of its `.meta` file.
namespace fx::shader {

/// The batch must outlive the job.
std::unique_ptr<convert::Job> migrationJob(const gate::Asset& asset, const convert::Batch& batch);

}  // namespace fx::shader
