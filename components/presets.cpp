#include <levelwire/stock.hpp>

#include "presets_text.hpp"

namespace lw::stock {

void define_presets(Scene& scene) { scene.load(scene.read("presets.prefab.xml", presets_text)); }

}  // namespace lw::stock
