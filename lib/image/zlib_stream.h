#pragma once

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>
#include <new>

#include "image/deflate.h"

/// Inflating with zlib alone, which Android and iOS bring. It is slower than `inflated`, but needs no room
/// for the result and says what is wrong with a stream. Games compile it without the rest of this layer.
namespace fx::image {

/// Hands the result to `take` as pieces of text, and returns its size.
template <typename Take>
Result<std::size_t, DecodeError> inflateInPieces(std::string_view bytes, Wrapper wrapper, std::size_t most,
                                                 const Take& take) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  const int window = std::array{-MAX_WBITS, MAX_WBITS, MAX_WBITS + 16}[static_cast<std::size_t>(wrapper)];
  if (inflateInit2(&stream, window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
  std::array<char, 16384> piece;
  std::size_t size = 0;
  int status = Z_OK;
  while (status == Z_OK && size <= most) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    status = inflate(&stream, Z_NO_FLUSH);
    take(std::string_view(piece.data(), piece.size() - stream.avail_out));
    size += piece.size() - stream.avail_out;
  }
  if (size > most)
    return DecodeError{fmt::format("it inflates to more than the limit of {} bytes", most), true};
  if (status == Z_STREAM_END) return size;
  return DecodeError{status == Z_BUF_ERROR ? "the compressed data is cut short"
                                           : "the compressed data is damaged"};
}

}  // namespace fx::image
