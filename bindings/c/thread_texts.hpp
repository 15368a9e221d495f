#pragma once

#include <string>

namespace lw::c {

/// The texts that the C API lends to a caller. Each thread has its own.
struct ThreadTexts {
    std::string last_error;
    std::string returned;
};

ThreadTexts& thread_texts();

}  // namespace lw::c
