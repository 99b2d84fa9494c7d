/// What musl's iconv.c asks of the rest of musl: a locale to switch, and that locale's UTF-8 conversions.
#pragma once

#include <errno.h>
#include <string.h>

#define locale_t int
static _Thread_local int unusedLocale;
#define CURRENT_LOCALE unusedLocale
#define UTF8_LOCALE 0

/// Windows' own has only 16 bits.
#define wchar_t unsigned

static inline int writeUtf8(char* out, unsigned code) {
  const int length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  for (int i = length - 1; i > 0; --i, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
  out[0] = (char)(length == 1 ? code : (0xF00U >> length) | code);
  return length;
}
#define wctomb writeUtf8

/// fxgate converts only to UTF-8. Four letters of Big5-HKSCS would need this, and count as unreadable.
#define mbrtowc(...) ((size_t)-1)
