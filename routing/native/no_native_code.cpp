#include "native_code.hpp"

namespace lw::detail {

std::unique_ptr<NativeCode> NativeCode::make(const WaveAccess& /*wave*/, std::size_t /*limit*/) {
    return nullptr;
}

}  // namespace lw::detail
