#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lw::test {

std::string read_file(const std::filesystem::path& path);

/// A path in the checkout.
std::filesystem::path source_path(std::string_view relative);
/// The folder of the locales that the build has made, for `LOCPATH`.
const char* locales_folder();

/// A new, empty folder that is the working directory for as long as this lives.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    void write(const std::filesystem::path& name, std::string_view bytes) const;
    /// The files of that folder in the checkout, without its folders.
    void copy_in(std::string_view source) const;
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    std::filesystem::path previous_;
};

}  // namespace lw::test
