#include "folder.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace lw::test {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

Folder::Folder() : previous_(fs::current_path()) {
    std::random_device random;
    do {
        path_ = fs::temp_directory_path() / ("levelwire-test-" + std::to_string(random()));
    } while (!fs::create_directory(path_));
    fs::current_path(path_);
}

Folder::~Folder() {
    std::error_code ignored;
    fs::current_path(previous_, ignored);
    fs::remove_all(path_, ignored);
}

void Folder::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    // What the tests write is where the fuzzers of JSON start from.
    const char* seeds = std::getenv("LEVELWIRE_FUZZ_SEEDS");
    if (seeds != nullptr && bytes.starts_with('{') && bytes.size() < 16'000) {
        const auto hash = std::hash<std::string_view>()(bytes);
        std::ofstream(fs::path(seeds) / std::to_string(hash), std::ios::binary) << bytes;
    }
}

// MinGW's `fs::copy` takes any two folders for the same.
void Folder::copy_in(std::string_view source) const {
    for (const auto& entry : fs::directory_iterator(source_path(source))) {
        if (entry.is_regular_file()) fs::copy_file(entry, path_ / entry.path().filename());
    }
}

}  // namespace lw::test
