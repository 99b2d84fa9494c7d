/* A game without a window: it plays one effect, and counts the quads that it would draw.
 *
 * usage: game FILE */
#include <fxgate/plist.h>
#include <inttypes.h>
#include <stdio.h>

enum { MOST_QUADS = 2000 };
static fxgate_vertex vertices[4 * MOST_QUADS];
static char bytes[1 << 20];
static uint32_t most_drawn;

/* A real game binds batch->texture here, sets the batch's blend, and draws two triangles for each quad. */
static void draw_quads(const fxgate_batch* batch, const fxgate_vertex* corners) {
  (void)corners;
  if (batch->quads > most_drawn) most_drawn = batch->quads;
}

static bool play_frame(fxgate_effect* effect, double seconds, fxgate_error* error) {
  if (!fxgate_update(effect, seconds, error)) return false;

  const fxgate_batch* batches;
  size_t count = fxgate_draw(effect, NULL, vertices, MOST_QUADS, &batches);
  for (size_t i = 0; i < count; ++i) draw_quads(&batches[i], vertices + 4 * batches[i].first_quad);
  return true;
}

int main(int argc, char** argv) {
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL) {
    fputs("usage: game FILE, which must be readable\n", stderr);
    return 2;
  }
  size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  fxgate_error error;
  fxgate_owner* owner = fxgate_owner_create(NULL);
  fxgate_plist* plist = fxgate_plist_read(bytes, size, NULL, &error);
  fxgate_effect* effect = plist ? fxgate_spawn(owner, plist->definition, NULL, &error) : NULL;

  bool ok = effect != NULL;
  uint64_t hash = FXGATE_REPLAY_HASH_START;
  for (uint32_t frame = 0; ok && frame < fxgate_replay_frames(effect, 60); ++frame) {
    ok = play_frame(effect, 1.0 / 60, &error);
    hash = fxgate_replay_hash(hash, fxgate_frame_hash(effect));
  }
  if (ok) {
    printf("drew up to %" PRIu32 " quads at once\n%016" PRIx64 "  %s\n", most_drawn, hash, argv[1]);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }

  fxgate_plist_release(plist);
  fxgate_owner_release(owner);
  return ok ? 0 : 1;
}
