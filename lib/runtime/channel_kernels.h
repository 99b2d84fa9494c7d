#pragma once

#include <cstddef>
#include <cstdint>

#include "effect/frame.h"
#include "sim/streams.h"

/// Whole-channel operations on rows of a pool. They work in whole vectors, so the slots past `count` must be
/// free.
namespace fx::runtime {

enum class Operation : std::uint8_t { Set, Add, Subtract, Multiply, Divide };

/// `row = row OPERATION (operand * factor)`.
void combine(float* row, Operation operation, const Column& operand, float factor, std::size_t count);

/// Draws from `min` to `max` for the particles with these ids.
void randomise(float* row, const Column& min, const Column& max, const sim::Streams& streams, sim::Draw draw,
               const std::uint32_t* ids, std::size_t count);

}  // namespace fx::runtime
