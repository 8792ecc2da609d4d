// The start-up image: a booted VM's classes, slot code, handlers and heap, saved to be mapped by later ones.
#pragma once

#include <optional>
#include <string>

#include "image/image_file.h"
#include "support/result.h"

namespace cortado {

class Thread;

// -Xshare:dump. The first comes before the VM allocates anything lasting; false if the addresses are taken.
[[nodiscard]] bool start_making_image();
// After the library has booted. Returns the reason if there is no image; a throwable may be pending.
[[nodiscard]] std::optional<std::string> make_image(Thread& thread);

// Flags under which a VM neither makes nor uses an image.
std::optional<std::string> find_objection_to_images();

// With the heap, the class path and the probes set up, and no class or symbol made yet. Nothing if there is
// no image for this launch, and then nothing has changed.
std::optional<ImageFile> map_image();
// Once the engines have started.
void adopt_image_code(const ImageFile& image);
// In place of booting the library.
Result<void> resume_image(Thread& thread);

}  // namespace cortado
