// The article's opening figure, which should wait for nothing else.
#include "experiments/pictures.hpp"

#include "bindings/expose.hpp"
#include "bindings/shared.hpp"

namespace mm {

MM_SHAPE(PictureOptions, stores, dim, memories, seed, silhouettes, target);
MM_SHAPE(PictureAnswer, store, levels, ground, ratio, likeness);
MM_SHAPE(PictureRecall, reached, answers);

EMSCRIPTEN_BINDINGS(pictures) { expose_options<start_picture_recall>("recallPictures"); }

}  // namespace mm
