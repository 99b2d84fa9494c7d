// Shows an effect with SDL2, and reloads it whenever its file is saved. Space triggers it, a click moves it,
// and Escape quits.
//
// usage: viewer EFFECT.fx.json
#include <SDL.h>
#include <SDL_image.h>
#include <fxgate/effect.h>

#include <algorithm>
#include <cstdio>

namespace {

constexpr int kWidth = 800;
constexpr int kHeight = 600;
constexpr Uint64 kMillisecondsBetweenLooks = 200;

std::string readFile(const std::string& path) {
  std::size_t size = 0;
  const std::unique_ptr<void, void (*)(void*)> bytes(SDL_LoadFile(path.c_str(), &size), SDL_free);
  return bytes ? std::string(static_cast<const char*>(bytes.get()), size) : "";
}

SDL_BlendFactor factorOf(std::int32_t gl) {
  constexpr SDL_BlendFactor kFrom768[]{SDL_BLENDFACTOR_SRC_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                       SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                       SDL_BLENDFACTOR_DST_ALPHA, SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA,
                                       SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR};
  return gl >= 768 && gl <= 775 ? kFrom768[gl - 768] : gl == 0 ? SDL_BLENDFACTOR_ZERO : SDL_BLENDFACTOR_ONE;
}

/// SDL's software renderer knows only the two named modes.
SDL_BlendMode blendOf(const fxgate::Batch& batch) {
  if (batch.blend_source == 770 && batch.blend_destination == 771) return SDL_BLENDMODE_BLEND;
  if (batch.blend_source == 770 && batch.blend_destination == 1) return SDL_BLENDMODE_ADD;
  return SDL_ComposeCustomBlendMode(factorOf(batch.blend_source), factorOf(batch.blend_destination),
                                    SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE,
                                    SDL_BLENDOPERATION_ADD);
}

class Painter {
 public:
  Painter(SDL_Renderer* renderer, std::string folder) : renderer_(renderer), folder_(std::move(folder)) {}

  void paint(fxgate::Effect& effect) {
    const std::size_t quads = effect.particleCount();
    vertices_.resize(4 * quads);
    while (indices_.size() < 6 * quads) {
      const int first = static_cast<int>(indices_.size() / 6 * 4);
      for (const int corner : {0, 1, 2, 2, 1, 3}) indices_.push_back(first + corner);
    }
    fxgate::View view{};
    view.user = this;
    view.find_texture = [](void* self, fxgate_texture* texture) {
      SDL_Point size{1, 1};
      if (SDL_Texture* found = static_cast<Painter*>(self)->textureOf(*texture)) {
        SDL_QueryTexture(found, nullptr, nullptr, &size.x, &size.y);
      }
      texture->aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    };
    for (const fxgate::Batch& batch : effect.draw(vertices_.data(), quads, view)) paint(batch);
  }

 private:
  void paint(const fxgate::Batch& batch) {
    fxgate::Vertex* first = &vertices_[4 * std::size_t{batch.first_quad}];
    const int quads = static_cast<int>(batch.quads);
    std::for_each_n(first, 4 * quads, [](fxgate::Vertex& vertex) {
      vertex.x += kWidth / 2.0F;
      vertex.y = kHeight / 2.0F - vertex.y;
    });
    SDL_Texture* texture = textureOf(batch.texture);
    SDL_SetTextureBlendMode(texture, blendOf(batch));
    SDL_SetRenderDrawBlendMode(renderer_, blendOf(batch));
    constexpr int kStride = sizeof(fxgate::Vertex);
    SDL_RenderGeometryRaw(renderer_, texture, &first->x, kStride, reinterpret_cast<SDL_Color*>(&first->r),
                          kStride, &first->u, kStride, 4 * quads, indices_.data(), 6 * quads, sizeof(int));
  }

  /// Null, which draws plain squares, for a missing file and for an atlas key: this viewer has no atlas.
  SDL_Texture* textureOf(const fxgate_texture& texture) {
    if (!texture.is_file) return nullptr;
    const auto [entry, isNew] = textures_.try_emplace({texture.name, texture.premultiply});
    if (!isNew) return entry->second;
    SDL_Surface* file = IMG_Load((folder_ + texture.name).c_str());
    SDL_Surface* image =
        file != nullptr ? SDL_ConvertSurfaceFormat(file, SDL_PIXELFORMAT_ARGB8888, 0) : nullptr;
    SDL_FreeSurface(file);
    if (image == nullptr) {
      std::fprintf(stderr, "%s\n", SDL_GetError());
      return nullptr;
    }
    if (texture.premultiply) {
      SDL_PremultiplyAlpha(image->w, image->h, SDL_PIXELFORMAT_ARGB8888, image->pixels, image->pitch,
                           SDL_PIXELFORMAT_ARGB8888, image->pixels, image->pitch);
    }
    entry->second = SDL_CreateTextureFromSurface(renderer_, image);
    SDL_FreeSurface(image);
    return entry->second;
  }

  SDL_Renderer* renderer_;
  std::string folder_;
  /// The renderer frees them.
  std::map<std::pair<std::string, bool>, SDL_Texture*> textures_;
  std::vector<fxgate::Vertex> vertices_;
  std::vector<int> indices_;
};

/// Returns false when it is time to quit.
bool handleEvents(fxgate::Effect& effect) {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
    if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
    if (key == SDLK_SPACE) effect.trigger();
    if (event.type == SDL_MOUSEBUTTONDOWN) {
      effect.move(static_cast<float>(event.button.x) - kWidth / 2.0F,
                  kHeight / 2.0F - static_cast<float>(event.button.y), 0);
    }
  }
  return true;
}

/// Comparing the bytes works with every editor's way to save.
void reloadIfSaved(fxgate::Effect& effect, const std::string& path, std::string& known) {
  std::string bytes = readFile(path);
  if (bytes == known) return;
  known = std::move(bytes);
  const fxgate::CallStatus status = effect.reload(known);
  std::fprintf(stderr, "%s\n", status ? "reloaded" : status.message.c_str());
}

void show(SDL_Renderer* renderer, fxgate::Effect& effect, const std::string& path, std::string bytes) {
  Painter painter(renderer, path.substr(0, path.find_last_of("/\\") + 1));
  Uint64 lastFrame = SDL_GetTicks64();
  Uint64 lastLook = lastFrame;
  while (handleEvents(effect)) {
    const Uint64 now = SDL_GetTicks64();
    if (now - lastLook >= kMillisecondsBetweenLooks) {
      reloadIfSaved(effect, path, bytes);
      lastLook = now;
    }
    const fxgate::CallStatus status =
        effect.update(std::min(static_cast<double>(now - lastFrame) / 1000, 0.25));
    if (!status) std::fprintf(stderr, "%s\n", status.message.c_str());
    lastFrame = now;
    SDL_SetRenderDrawColor(renderer, 16, 16, 24, 255);
    SDL_RenderClear(renderer);
    painter.paint(effect);
    SDL_RenderPresent(renderer);
    // Not every display waits for its refresh.
    SDL_Delay(8);
  }
}

int fail(const char* message) {
  std::fprintf(stderr, "%s\n", message);
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return fail("usage: viewer EFFECT.fx.json");
  SDL_ClearError();
  const std::string bytes = readFile(argv[1]);
  if (bytes.empty() && *SDL_GetError() != '\0') return fail(SDL_GetError());
  fxgate::Options options{};
  options.name = argv[1];
  options.world_space = true;
  fxgate::Owner owner;
  const auto effect = owner.load(bytes, options);
  if (!effect) return fail(effect.message.c_str());

  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(kWidth, kHeight, 0, &window, &renderer) != 0) {
    return fail(SDL_GetError());
  }
  SDL_SetWindowTitle(window, argv[1]);
  show(renderer, *effect.value, argv[1], bytes);
  SDL_DestroyRenderer(renderer);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return 0;
}
