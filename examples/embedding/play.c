/* Plays effect files, and prints their hashes as `fxgate replay-hash` does.
 *
 * usage: play FILE... */
#include <fxgate/fxgate.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "read_file.h"

static bool play(fxgate_owner* owner, const char* path) {
  size_t size = 0;
  char* bytes = read_file(path, &size);
  if (bytes == NULL) {
    perror(path);
    return false;
  }
  const fxgate_options options = {.name = path};
  fxgate_error error;
  fxgate_effect* effect = fxgate_load(owner, bytes, size, &options, &error);
  free(bytes);

  bool ok = effect != NULL;
  uint64_t hash = FXGATE_REPLAY_HASH_START;
  for (uint32_t frame = 0; ok && frame < fxgate_replay_frames(effect, 60); ++frame) {
    ok = fxgate_update(effect, 1.0 / 60, &error);
    hash = fxgate_replay_hash(hash, fxgate_frame_hash(effect));
  }
  fxgate_unload(owner, effect);
  if (ok) {
    printf("%016" PRIx64 "  %s\n", hash, path);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }
  return ok;
}

int main(int argc, char** argv) {
  fxgate_owner* owner = fxgate_owner_create(NULL);
  if (owner == NULL) return 2;
  bool ok = true;
  for (int i = 1; i < argc; ++i) ok = play(owner, argv[i]) && ok;
  fxgate_owner_release(owner);
  return ok ? 0 : 1;
}
