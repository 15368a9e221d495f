// The only source of the tests that knows where the checkout is, so that ccache can share the rest.

#include "folder.hpp"

namespace lw::test {

std::filesystem::path source_path(std::string_view relative) {
    return std::filesystem::path(LEVELWIRE_SOURCE_DIR) / relative;
}

const char* locales_folder() { return LEVELWIRE_LOCALES; }

}  // namespace lw::test
