#!/usr/bin/env bash
# Builds the npm and Windows packages, lints the code that only they have, and holds them to build/fxgate. All the
# tests of the command line would take too long here: `ci/try-package.sh KIND --all` runs them.
set -euo pipefail
ci/install.sh clang-tidy
for kind in npm windows; do
  ci/package.sh "$kind" -DFXGATE_WERROR=ON
done

# Debian's clang-tidy cannot read Emscripten's C++ library. MinGW's stands in, since its long has 32 bits too.
mingw=/usr/lib/gcc/x86_64-w64-mingw32/12-posix/include/c++
emscripten=(build-emscripten/lib/emscripten-*/system/include)
printf '%s\n' '#include <cstddef>' '#include <cstring>' 'using std::nullptr_t;' >build-npm/tidy.h
printf '%s\n' lib/os/{node,windows,no_drivers}/*.cpp tools/main.cpp | xargs -P "$(nproc)" -I {} \
  clang-tidy --quiet {} -- --target=x86_64-w64-mingw32 -std=c++20 -Ilib -isystem build-sources/fmt/include \
  -isystem $mingw -isystem $mingw/x86_64-w64-mingw32 -idirafter "${emscripten[0]}" -include build-npm/tidy.h
clang-tidy --quiet packaging/npm/runtime/bridge.cpp -- -std=c++20 -Iinclude -Wno-unknown-attributes
printf '%s\n' tests/external/desks/wine/*.c | xargs -I {} clang-tidy --quiet {} -- --target=x86_64-w64-mingw32

for kind in npm windows; do
  ci/try-package.sh "$kind"
done
