#include <atomic>
#include <cstddef>
#include <stdexcept>

#include <levelwire/callback.hpp>

namespace lw::detail {

struct Shared::Owners {
    std::atomic<std::size_t> count;
    void (*destroy)(void*);
};

Shared::Shared(void* object, void (*destroy)(void*)) : object_(object) {
    try {
        owners_ = new Owners{1, destroy};
    } catch (...) {
        destroy(object);
        throw;
    }
}

Shared::Shared(const Shared& other) : object_(other.object_), owners_(other.owners_) {
    if (owners_ != nullptr) ++owners_->count;
}

Shared::~Shared() {
    if (owners_ == nullptr || --owners_->count != 0) return;
    owners_->destroy(object_);
    delete owners_;
}

void throw_for_empty_callback() { throw std::logic_error("the callback is empty"); }

}  // namespace lw::detail
