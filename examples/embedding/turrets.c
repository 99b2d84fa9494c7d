/* A game loop: 200 turrets sweep their flamethrowers, in the colours of two teams. In mid-fight the frames
 * get slow, and the governor sheds detail until they fit again. The game records itself, and prints the
 * hashes that `fxgate replay-hash RECORDING` prints too.
 *
 * usage, in examples/scenes: turrets effects/jet.fx.json turrets.scene.json
 * The effect's path goes into the recording, so give it from the recording's folder. */
#include <fxgate/scene.h>
#include <inttypes.h>

#include "read_file.h"

enum { COLUMNS = 20, TURRETS = 200, FRAMES = 900, MOST_PARTICLES = 8000 };

static fxgate_vertex vertices[4 * MOST_PARTICLES];
static fxgate_instance jets[TURRETS];

/* Stands in for your clock, so that every run is the same. A game passes the time that its last frame took.
 */
static float frame_ms(int frame, size_t quads) {
  const size_t rest_of_the_game = frame >= 200 && frame < 400 ? 11000 : 4000;
  return (float)(rest_of_the_game + 2 * quads) / 1000;
}

static bool work_turret(fxgate_scene* scene, int turret, int frame, fxgate_error* error) {
  const int column = turret % COLUMNS;
  const int row = turret / COLUMNS;
  /* They open fire one after the other, and again whenever their jet has played out. */
  if (frame < turret / 3) return true;
  if (!fxgate_scene_alive(scene, jets[turret])) {
    const fxgate_spawn_options jet = {
        .x = (float)(96 * column - 912), .y = (float)(96 * row - 432), .scale = 0.5F};
    jets[turret] = fxgate_scene_spawn(scene, &jet, error);
    if (jets[turret] == 0) return false;
    if (column < COLUMNS / 2) fxgate_scene_tint(scene, jets[turret], 0.3F, 1, 4, 1);
  }
  /* A turret turns in steps of 6 degrees. Calls that change nothing are not recorded. */
  return fxgate_scene_aim(scene, jets[turret], (float)((37 * turret + frame / 6 * 6) % 360));
}

static const fxgate_scene_frame* play(fxgate_scene* scene, fxgate_error* error) {
  const fxgate_scene_frame* shown = NULL;
  fxgate_mesh mesh = {.vertices = vertices, .most_quads = MOST_PARTICLES};
  uint32_t stage = UINT32_MAX;
  fxgate_scene_camera(scene, 0, 0, 1920, 1080, 480);
  for (int frame = 0; frame < FRAMES; ++frame) {
    for (int turret = 0; turret < TURRETS; ++turret) {
      if (!work_turret(scene, turret, frame, error)) return NULL;
    }
    shown = fxgate_scene_update(scene, 1.0 / 60, frame_ms(frame, mesh.quads), error);
    if (shown == NULL || !fxgate_scene_draw(scene, NULL, &mesh, error)) return NULL;
    /* Here a game draws each of mesh.batches, and shown->sprites. */
    if (shown->stage == stage) continue;
    stage = shown->stage;
    printf("frame %" PRIu32 ": stage %" PRIu32 ", %zu quads in %zu batches\n", shown->frame, stage,
           mesh.quads, mesh.batch_count);
  }
  return shown;
}

static void write_file(void* path, const void* bytes, size_t size) {
  FILE* file = fopen(path, "wb");
  if (file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0) return;
  perror(path);
  exit(1);
}

int main(int argc, char** argv) {
  size_t size = 0;
  char* bytes = argc == 3 ? read_file(argv[1], &size) : NULL;
  if (bytes == NULL) {
    fputs("usage: turrets EFFECT RECORDING, with an effect file that can be read\n", stderr);
    return 2;
  }
  fxgate_error error;
  fxgate_definition* jet = fxgate_parse(bytes, size, argv[1], &error);
  free(bytes);

  fxgate_profile device = *fxgate_profile_named("desktop");
  device.particles = device.particle_pool = MOST_PARTICLES;
  device.cost = (fxgate_costs){.base = 4, .particle = 0.0015F};
  const fxgate_scene_effect effect = {.path = argv[1], .definition = jet, .pooled = TURRETS};
  const fxgate_scene_options options = {
      .effects = &effect, .effect_count = 1, .profile = &device, .record = true};
  fxgate_scene* scene = jet != NULL ? fxgate_scene_create(&options, &error) : NULL;
  fxgate_definition_release(jet);

  const fxgate_scene_frame* last = scene != NULL ? play(scene, &error) : NULL;
  const bool ok = last != NULL && fxgate_scene_record(scene, write_file, argv[2], &error);
  if (ok) {
    printf("%016" PRIx64 "  %s#logic\n", last->logic_hash, argv[2]);
    printf("%016" PRIx64 "  %s#presentation\n", last->presentation_hash, argv[2]);
  } else {
    fprintf(stderr, "%s\n", error.message);
  }
  fxgate_scene_release(scene);
  return ok ? 0 : 1;
}
