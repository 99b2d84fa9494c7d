/// Declares musl's iconv, which has its tables inside. Windows has no iconv, and glibc's loads each code page
/// from a shared library.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void* iconv_t;

iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t converter, char** in, size_t* inLeft, char** out, size_t* outLeft);
int iconv_close(iconv_t converter);

#ifdef __cplusplus
}
#endif
