/* Plists, pex files and Designer JSON for the runtime, read by the tool's own readers. Link fxgate::plist.
 * The conventions are those of fxgate.h. Nothing here changes once it is made, so threads may share it. */
#ifndef FXGATE_PLIST_H
#define FXGATE_PLIST_H

#include <fxgate/fxgate.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum fxgate_format {
  FXGATE_FORMAT_EFFECT = 0,
  /* XML or binary. */
  FXGATE_FORMAT_PLIST = 1,
  FXGATE_FORMAT_PEX = 2,
  FXGATE_FORMAT_DESIGNER_JSON = 3
} fxgate_format;

typedef struct fxgate_plist_options {
  /* The file's name, for messages. May be null. */
  const char* name;
  /* The engine whose reading you want, as for `--target`. Null stands for "cocos2d-x-3". */
  const char* target;
  /* As for `--y-axis`: "auto", "up" or "down". Null stands for "auto". */
  const char* y_axis;
  /* The simulation version that your baselines name; 0 is the latest. Spawn with the same. */
  uint32_t simulation;
} fxgate_plist_options;

/* A particle file, read. Only the library makes one. */
typedef struct fxgate_plist {
  /* For `fxgate_spawn` and `fxgate_describe`. It goes with this struct; effects that play it live on. */
  const fxgate_definition* definition;
  fxgate_format format;
  /* The file's `sourcePosition`, where Cocos2d-x puts the node. The effect itself plays around its origin. */
  float source_position[2];
  /* Whether the file embeds an image. */
  bool has_image;
} fxgate_plist;

/* Tells the format by the bytes, which are not kept. It takes JSON effects too, as `fxgate_parse` does.
 * `options` may be null. */
fxgate_plist* fxgate_plist_read(const void* bytes, size_t size, const fxgate_plist_options* options,
                                fxgate_error* error);
/* `plist` may be null. */
void fxgate_plist_release(fxgate_plist* plist);

/* Writes the embedded image in one piece, as the bytes of an image file: mostly a PNG or a TIFF. Each call
 * unpacks it anew. It fails if there is none, or if it is damaged, uncompressed or above 256 MiB. */
bool fxgate_plist_image(const fxgate_plist* plist, fxgate_write write, void* user, fxgate_error* error);

/* The next two take a definition of one emitter by a plist's keys, such as "speedVariance", as Cocos2d-x 3.17
 * means them. "emissionRate" is the rate in force. */
bool fxgate_plist_get(const fxgate_definition* definition, const char* key, double* value,
                      fxgate_error* error);
/* A copy with one number changed. As with the engine's setters, a new lifespan leaves the rate as it was, and
 * a new "maxParticles" resets it. It fails for an effect that a plist cannot hold, and for the blend, texture
 * and position: take `fxgate_derive` for those. */
fxgate_definition* fxgate_plist_set(const fxgate_definition* definition, const char* key, double value,
                                    fxgate_error* error);

/* Does nothing, and exists only in a library that was built with FXGATE_PUGIXML_SOURCE. A game with an
 * altered pugixml of its own, as every Axmol game has, calls it so that any other build fails to link, and
 * not to run. */
void fxgate_plist_needs_pugixml_source(void);

#ifdef __cplusplus
}
#endif

#endif
