#include <levelwire/stock.hpp>

namespace lw::stock {

void define_slice(Scene& scene) { scene.define_slice("slice"); }

}  // namespace lw::stock
