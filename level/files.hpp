#pragma once

#include <filesystem>
#include <iosfwd>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <levelwire/options.hpp>

#include "report.hpp"

namespace lw::detail {

struct EngineFunctions;

/// Turns files into sources. Each function gives null, and reports why, if it cannot.
class Files {
public:
    Files(const Options& options, const EngineFunctions& functions)
        : options_(options), limits_(options.limits), functions_(functions) {}

    /// What the scripts in these files may call, besides the language's own functions.
    [[nodiscard]] const EngineFunctions& functions() const { return functions_; }

    /// From now on each file is read once, and the disk is taken not to change. A search needs
    /// that, since it comes back to the same moment many times.
    void hold_still() { is_held_still_ = true; }
    [[nodiscard]] bool is_held_still() const { return is_held_still_; }

    /// Where a path that the engine gives leads.
    [[nodiscard]] std::string locate(std::string_view path) const;

    /// With its links followed, if it is on disk.
    [[nodiscard]] std::string real_path(std::string_view path) const;
    /// However the two are spelt.
    [[nodiscard]] bool is_same(std::string_view path, std::string_view other) const;

    /// `named_at` is the place that asks for the file. With none, the user or the engine does.
    std::shared_ptr<const SourceFile> open(const std::string& path, Where named_at,
                                           Report& report) const;
    /// For a path that may come from a level or a save even if `named_at` is nowhere.
    std::shared_ptr<const SourceFile> open_untrusted(const std::string& path, Where named_at,
                                                     Report& report) const;
    std::shared_ptr<const SourceFile> read(const std::string& name, std::istream& stream,
                                           Report& report) const;
    std::shared_ptr<const SourceFile> adopt(const std::string& name, std::string bytes,
                                            Report& report) const;

    /// Reports it if not.
    bool is_in_root(const std::string& path, Where named_at, Report& report) const;
    /// From the disk itself, as they are.
    std::optional<std::string> bytes_of(const std::string& path, Where named_at,
                                        Report& report) const;
    void refuse_size(const std::string& name, Where named_at, Report& report) const;

private:
    /// On disk, it is absolute and has its links followed, since a link can lead out of a folder.
    [[nodiscard]] std::filesystem::path full_path(std::string_view path) const;
    [[nodiscard]] bool is_inside(std::string_view path, std::string_view folder) const;
    [[nodiscard]] bool is_private(const std::string& path, std::string_view bytes,
                                  std::string_view home_folder) const;
    std::shared_ptr<const SourceFile> open_from(std::string home_folder, const std::string& path,
                                                Where named_at, Report& report) const;
    std::optional<std::string> bytes_from_engine(const std::string& path, Where named_at,
                                                 Report& report) const;
    std::shared_ptr<const SourceFile> decode(const std::string& name, std::string bytes,
                                             Provenance provenance, Report& report) const;
    [[nodiscard]] std::string read_bytes(std::istream& stream) const;

    const Options& options_;
    const Limits& limits_;
    const EngineFunctions& functions_;
    bool is_held_still_ = false;
    mutable std::map<std::string, std::string, std::less<>> held_real_paths_;
    mutable std::map<std::string, std::shared_ptr<const SourceFile>> held_files_;
};

std::filesystem::path path_of(std::string_view utf8);
std::string utf8_of(const std::filesystem::path& path);

/// In any case, as on Windows. `extension` is in lower case, and has its dot.
bool has_extension(std::string_view path, std::string_view extension);

/// The absolute path of the file that would be read or made. It is empty if links go in a circle.
std::filesystem::path follow_links(std::filesystem::path path);

/// The same for any spelling of a path, links apart.
std::string normal_path(std::string_view path);

/// Where `path` leads when the file `beside` names it. Levels from Windows separate with `\`.
std::string resolve_path(std::string_view beside, std::string path);

}  // namespace lw::detail
