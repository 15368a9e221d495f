#include "native_code.hpp"

namespace lw::detail {

bool NativeCode::is_worth_compiling(std::span<const CodeStep> /*list*/) { return false; }

std::unique_ptr<NativeCode> NativeCode::make(const WaveAccess& /*wave*/, std::size_t /*limit*/) {
    return nullptr;
}

}  // namespace lw::detail
