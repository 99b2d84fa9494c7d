#include "runtime/call.h"

#include <numeric>
#include <stdexcept>

namespace fxgate {

using fx::runtime::Operation;

namespace detail {

Call::Call(fx::sim::Pool& pool, std::span<const int> widths, std::uint32_t first,
           const fx::sim::Streams& streams)
    : pool_(pool), widths_(widths), first_(first), streams_(streams) {
  // Only this generator can tell draws apart by name.
  streams_.generator = fx::Generator::Counter;
}

Particles Call::particles() {
  Particles particles;
  particles.call_ = this;
  return particles;
}

Channel Call::rows(std::uint32_t first, int width) {
  Channel channel;
  channel.call_ = this;
  channel.values_ = row(first);
  channel.stride_ = pool_.stride();
  channel.width_ = width;
  return channel;
}

Channel Call::channel(std::size_t index) {
  if (index >= widths_.size())
    throw std::out_of_range("the simulator asked for a channel that size() does not list");
  const std::span<const int> before = widths_.first(index);
  return rows(std::accumulate(before.begin(), before.end(), int{kOwnRows}), widths_[index]);
}

fx::Column Call::columnOf(const Operand& operand, int component, float missing, Copies& copies) {
  const int own = operand.width_ == 1 ? 0 : component;
  if (has(operand, component) && operand.channel_.values_ != nullptr) {
    return fx::Column::varying(&operand.channel_.at(0, own));
  }
  copies.fill(has(operand, component) ? operand.constant_[own] : missing);
  return fx::Column::uniform(copies.data());
}

void Call::combine(const Channel& target, Operation operation, const Operand& operand, float factor) {
  Copies copies;
  const auto apply = [&](int c) {
    fx::runtime::combine(&target.at(0, c), operation, columnOf(operand, c, 0, copies), factor, count());
  };
  // The operand may be one of the target's own components, which must then change last.
  int own = -1;
  for (int c = 0; c < target.width_ && has(operand, c); ++c) {
    if (operand.width_ == 1 && operand.channel_.values_ == &target.at(0, c)) {
      own = c;
    } else {
      apply(c);
    }
  }
  if (own >= 0) apply(own);
}

void Call::randomise(const Channel& target, const Operand& min, const Operand& max) {
  Copies low;
  Copies high;
  for (int c = 0; c < target.width_ && has(min, c) && has(max, c); ++c) {
    const auto index = static_cast<std::uint32_t>((&target.at(0, c) - row(0)) / pool_.stride());
    const fx::sim::Draw draw = fx::sim::Draw::Custom + (index + (draws_[index]++ << 16));
    fx::runtime::randomise(&target.at(0, c), columnOf(min, c, 0, low), columnOf(max, c, 0, high), streams_,
                           draw, ids(), count());
  }
}

}  // namespace detail

Channel Channel::component(int index) const {
  if (index < 0 || index >= width_)
    throw std::out_of_range("the simulator asked for a component past a channel's width");
  Channel single = *this;
  single.values_ = &at(0, index);
  single.width_ = 1;
  return single;
}

const Channel& Channel::set(const Operand& value) const {
  call_->combine(*this, Operation::Set, value);
  return *this;
}

const Channel& Channel::setRandom(const Operand& min, const Operand& max) const {
  call_->randomise(*this, min, max);
  return *this;
}

const Channel& Channel::add(const Operand& value) const {
  return integrate(value, 1);
}

const Channel& Channel::subtract(const Operand& value) const {
  call_->combine(*this, Operation::Subtract, value);
  return *this;
}

const Channel& Channel::multiply(const Operand& value) const {
  call_->combine(*this, Operation::Multiply, value);
  return *this;
}

const Channel& Channel::integrate(const Operand& rate, float seconds) const {
  call_->combine(*this, Operation::Add, rate, seconds);
  return *this;
}

std::size_t Particles::count() const {
  return call_->count();
}

Channel Particles::operator[](std::size_t channel) const {
  return call_->channel(channel);
}

Channel Particles::age() const {
  return call_->rows(detail::Call::kAge, 1);
}

std::uint32_t Particles::id(std::size_t particle) const {
  return call_->ids()[particle];
}

void Particles::kill(std::size_t particle) const {
  call_->row(detail::Call::kRemaining)[particle] = 0;
}

}  // namespace fxgate
