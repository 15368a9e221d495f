#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "data_files.hpp"

namespace lw::cli {

/// The editor's only way to the disk. It reaches levelwire's data files and levels below one
/// folder, and throws a `BadRequest` for any other path. Paths start from that folder, and have `/`
/// between their parts.
class ProjectFolder {
public:
    static constexpr std::size_t largest_file = 32 << 20;

    struct Listing {
        struct File {
            std::string path;
            DataKind kind;
            bool has_draft;
        };

        std::vector<File> files;
        std::vector<std::string> levels;
        bool is_whole = true;  ///< False if the folder holds too much to look through.
    };

    explicit ProjectFolder(const std::filesystem::path& root);

    [[nodiscard]] const std::filesystem::path& root() const { return root_; }
    [[nodiscard]] Listing list() const;
    /// Its whole path.
    [[nodiscard]] std::string level(const std::string& path) const;

    /// Nothing if there is no such file.
    [[nodiscard]] std::optional<std::string> read(const std::string& path) const;
    /// Replaces the file whole, and removes its draft. False, with nothing written, unless the file
    /// on disk has that version.
    [[nodiscard]] bool save(const std::string& path, const std::string& bytes,
                            const std::string& version) const;

    // A draft holds the edits that have not been saved. It is a hidden file beside its data file.
    [[nodiscard]] std::optional<std::string> read_draft(const std::string& path) const;
    void write_draft(const std::string& path, const std::string& bytes) const;
    void remove_draft(const std::string& path) const;

private:
    [[nodiscard]] std::filesystem::path inside(const std::string& path) const;
    [[nodiscard]] std::filesystem::path data_file(const std::string& path) const;
    [[nodiscard]] std::filesystem::path draft_of(const std::string& path) const;
    void add_to(Listing& listing, const std::filesystem::path& file) const;

    std::filesystem::path root_;
};

/// Stands for a file's bytes. It is "" for no file.
std::string version_of(const std::optional<std::string>& bytes);

}  // namespace lw::cli
