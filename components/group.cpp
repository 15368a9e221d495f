#include <levelwire/stock.hpp>

namespace lw::stock {

void define_group(Scene& scene) { scene.define_group("group"); }

}  // namespace lw::stock
