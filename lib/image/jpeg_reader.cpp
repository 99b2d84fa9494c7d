#include <csetjmp>
#include <cstdio>

// This needs <cstdio> before it.
#include <jpeglib.h>
// Its codes depend on the configuration that jpeglib.h brings.
#include <jerror.h>

#include "image/codecs.h"

// JPEG leaves rounding to the decoder. With the settings below, libjpeg-turbo gives the same pixels on every
// CPU; libjpeg 7 and later scale colour differently, which would change the fingerprints in baselines.
#ifndef LIBJPEG_TURBO_VERSION
#error "fxgate needs libjpeg-turbo"
#endif

namespace fx::image {
namespace {

/// Encoders write about ten. Each costs a pass over the image, however few bytes it has.
constexpr int kMostScans = 100;

struct JpegSession {
  jpeg_decompress_struct decoder{};
  jpeg_error_mgr errors{};
  jpeg_progress_mgr progress{};
  std::jmp_buf escape{};
  const char* cause = "the JPEG data is damaged";

  static JpegSession& of(j_common_ptr common) { return *static_cast<JpegSession*>(common->client_data); }
  [[noreturn]] static void fail(j_common_ptr common) { std::longjmp(of(common).escape, 1); }

  /// libjpeg merely warns of lost data, and paints it grey.
  static void warn(j_common_ptr common, int /*level*/) {
    const int code = common->err->msg_code;
    if (code == JWRN_JPEG_EOF) of(common).cause = "the JPEG data is cut short";
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC) fail(common);
  }

  static void watch(j_common_ptr common) {
    if (of(common).decoder.input_scan_number > kMostScans) fail(common);
  }

  JpegSession() {
    decoder.err = jpeg_std_error(&errors);
    decoder.client_data = this;
    errors.error_exit = fail;
    errors.emit_message = warn;
    progress.progress_monitor = watch;
  }
  JpegSession(const JpegSession&) = delete;
  JpegSession& operator=(const JpegSession&) = delete;
  ~JpegSession() { jpeg_destroy_decompress(&decoder); }

  // libjpeg fails by a long jump, so nothing in these two may have a destructor.
  bool readHeader(std::string_view bytes) {
    if (setjmp(escape) != 0) return false;
    jpeg_create_decompress(&decoder);
    decoder.progress = &progress;
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bytes.data()),
                 static_cast<unsigned long>(bytes.size()));
    return jpeg_read_header(&decoder, TRUE) == JPEG_HEADER_OK;
  }

  bool readPixels(Image& image) {
    if (setjmp(escape) != 0) return false;
    decoder.out_color_space = JCS_EXT_RGBA;
    decoder.dct_method = JDCT_ISLOW;
    decoder.do_block_smoothing = FALSE;
    jpeg_start_decompress(&decoder);
    while (decoder.output_scanline < image.height) {
      JSAMPROW row = image.at(0, decoder.output_scanline);
      jpeg_read_scanlines(&decoder, &row, 1);
    }
    return true;
  }
};

}  // namespace

Result<Image, DecodeError> decodeJpeg(std::string_view bytes) {
  JpegSession session;
  if (!session.readHeader(bytes)) return DecodeError{session.cause};
  if (auto fault = faultOfSize(session.decoder.image_width, session.decoder.image_height)) return *fault;
  if (session.decoder.num_components == 4) return DecodeError{"it is a CMYK JPEG, which engines do not read"};
  Image image = blankImage(session.decoder.image_width, session.decoder.image_height);
  if (!session.readPixels(image)) return DecodeError{session.cause};
  return image;
}

}  // namespace fx::image
