#pragma once

#include <string>
#include <string_view>

#include <levelwire/callback.hpp>
#include <levelwire/diagnostic.hpp>

namespace lw {

/// Holds the text of a component's data file, such as a dialogue. The text has no byte order mark,
/// and its lines end in LF. A `DataFile` never changes and is cheap to copy.
class DataFile {
public:
    /// Makes a file from `bytes`, without reading the disk. Diagnostics use `path` as its name.
    DataFile(std::string path, std::string bytes);
    // Moving makes a copy, so that a `DataFile` is never left empty.
    DataFile(const DataFile&) = default;
    DataFile& operator=(const DataFile&) = default;
    ~DataFile() = default;

    // The path and the text are valid as long as any copy of this `DataFile` exists.
    [[nodiscard]] const std::string& path() const;
    [[nodiscard]] std::string_view text() const;
    /// Returns the place of `size` bytes at `offset` in `text`, for use in a diagnostic. An offset
    /// past the end gives the end of the file.
    [[nodiscard]] Place place(std::size_t offset, std::size_t size = 1) const;

private:
    detail::Shared source_;
};

/// Writes a data file, for use in a tool. The file is replaced atomically, even if the power fails.
/// On failure this returns false, leaves the old file intact, and adds the reason to `diagnostics`.
/// `path` is a path on disk, and no scene's `Options` apply to it.
[[nodiscard]] bool save_bytes(std::string_view path, std::string_view bytes,
                              std::vector<Diagnostic>& diagnostics);

}  // namespace lw
