// What JavaScript cannot do through the C API: be a function pointer, and keep a borrowed definition.
#include <fxgate/effect.h>

extern "C" {

__attribute__((import_module("host"), import_name("write"))) void hostWrite(void* user, const void* bytes,
                                                                            size_t size);
__attribute__((import_module("host"), import_name("findTexture"))) void hostFindTexture(
    void* user, fxgate_texture* texture);

fxgate_write bridgeWrite() {
  return hostWrite;
}

decltype(fxgate_view::find_texture) bridgeFindTexture() {
  return hostFindTexture;
}

fxgate_definition* bridgeCopyDefinition(const fxgate_definition* definition) {
  return fxgate::Definition::of(definition).handle();
}

}  // extern "C"
