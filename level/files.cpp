#include "files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "characters.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

namespace fs = std::filesystem;

Report::Entry complain(Code code, const std::string& name, Where named_at, std::string message,
                       Report& report) {
    return named_at.file != nullptr ? report.add(code, named_at, std::move(message))
                                    : report.add_for_file(code, name, std::move(message));
}

/// Mostly a slip of case, which Windows forgives.
std::string similar_file(const fs::path& missing) {
    std::error_code ignored;
    std::vector<std::string> names;
    const fs::path folder = missing.has_parent_path() ? missing.parent_path() : ".";
    for (fs::directory_iterator at(folder, ignored), end; at != end; at.increment(ignored)) {
        if (at->path().filename() != missing.filename())
            names.push_back(utf8_of(at->path().filename()));
    }
    std::sort(names.begin(), names.end());
    Suggestion suggestion(utf8_of(missing.filename()));
    for (const std::string& name : names) suggestion.consider(name);
    return suggestion.best();
}

void report_unreadable(const std::string& path, Where named_at, Report& report) {
    std::error_code error;
    const fs::file_status status = fs::status(path_of(path), error);
    std::string reason = error ? error.message() : "it cannot be opened";
    if (status.type() == fs::file_type::not_found) reason = "there is no such file";
    if (fs::is_directory(status)) reason = "it is a folder";

    auto entry =
        complain(code::unreadable_file, path, named_at,
                 fmt::format("cannot read `{}`: {}", shortened(path, 300), reason), report);
    if (!entry || status.type() != fs::file_type::not_found) return;
    if (const std::string similar = similar_file(path_of(path)); !similar.empty()) {
        entry.hint(did_you_mean(similar));
    } else if (named_at.file != nullptr) {
        entry.hint("the path starts from this file's folder");
    }
}

std::string folder_of(std::string_view path) { return utf8_of(path_of(path).parent_path()); }

/// Other programs keep passwords in XML and JSON too, so those must also look the part.
bool is_of_levelwire(std::string_view path, std::string_view bytes) {
    const auto is = [&](std::string_view extension) { return has_extension(path, extension); };
    const auto has = [&](std::string_view text) {
        return bytes.find(text) != std::string_view::npos;
    };
    return is(".script") || is(".play") || is(".moves") || is(".vscript") || is(".asset") ||
           is(".level.xml") || is(".prefab.xml") ||
           (is(".xml") && (has("<level") || has("<prefab"))) ||
           (is(".json") && (has(R"("nodes")") || has(R"("rules")")));
}

}  // namespace

fs::path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string utf8_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::shared_ptr<const SourceFile> Files::open(const std::string& path, Where named_at,
                                              Report& report) const {
    return named_at.file != nullptr ? open_untrusted(path, named_at, report)
                                    : open_from(folder_of(path), path, named_at, report);
}

std::shared_ptr<const SourceFile> Files::open_untrusted(const std::string& path, Where named_at,
                                                        Report& report) const {
    return open_from(
        named_at.file != nullptr ? named_at.file->provenance().home_folder : options_.root, path,
        named_at, report);
}

std::shared_ptr<const SourceFile> Files::open_from(std::string home_folder, const std::string& path,
                                                   Where named_at, Report& report) const {
    if (const auto held = held_files_.find(path); held != held_files_.end()) return held->second;
    if (!is_in_root(path, named_at, report)) return nullptr;
    auto bytes = options_.read_file ? bytes_from_engine(path, named_at, report)
                                    : bytes_of(path, named_at, report);
    if (!bytes) return nullptr;
    // A pipe that the user gives, such as `/dev/stdin`, is in no folder.
    std::error_code ignored;
    const bool is_piped_in = named_at.file == nullptr && fs::is_other(path_of(path), ignored);
    const bool hides = !is_piped_in && is_private(path, *bytes, home_folder);
    auto file = decode(path, *std::move(bytes), {std::move(home_folder), hides}, report);
    if (is_held_still_ && file != nullptr) held_files_.emplace(path, file);
    return file;
}

bool Files::is_private(const std::string& path, std::string_view bytes,
                       std::string_view home_folder) const {
    return !is_of_levelwire(utf8_of(full_path(path)), bytes) && !is_inside(path, home_folder) &&
           !is_inside(path, ".");
}

bool Files::is_in_root(const std::string& path, Where named_at, Report& report) const {
    if (options_.root.empty() || is_inside(path, options_.root)) return true;
    complain(code::outside_root, path, named_at,
             fmt::format("`{}` is outside the folder `{}`", shortened(path, 300), options_.root),
             report)
        .hint("only files inside that folder are allowed");
    return false;
}

std::optional<std::string> Files::bytes_of(const std::string& path, Where named_at,
                                           Report& report) const {
    // A pipe has no size, and is read up to the limit instead.
    std::error_code no_size;
    const auto size = fs::file_size(path_of(path), no_size);
    if (!no_size && size > limits_.file_bytes) {
        refuse_size(path, named_at, report);
        return std::nullopt;
    }
    std::ifstream stream(path_of(path), std::ios::binary);
    std::string bytes = read_bytes(stream);
    if (stream.is_open() && !stream.bad()) return bytes;
    report_unreadable(path, named_at, report);
    return std::nullopt;
}

std::shared_ptr<const SourceFile> Files::read(const std::string& name, std::istream& stream,
                                              Report& report) const {
    std::string bytes = read_bytes(stream);
    if (!stream.bad()) return adopt(name, std::move(bytes), report);
    report.add_for_file(code::unreadable_file, name, "cannot read it");
    return nullptr;
}

std::shared_ptr<const SourceFile> Files::adopt(const std::string& name, std::string bytes,
                                               Report& report) const {
    return decode(name, std::move(bytes), {folder_of(name)}, report);
}

std::shared_ptr<const SourceFile> Files::decode(const std::string& name, std::string bytes,
                                                Provenance provenance, Report& report) const {
    if (bytes.size() <= limits_.file_bytes)
        return SourceFile::decode(name, std::move(bytes), std::move(provenance), report);
    refuse_size(name, {}, report);
    return nullptr;
}

std::string Files::locate(std::string_view path) const {
    if (options_.root.empty()) return std::string(path);
    return resolve_path(options_.root == "." ? "" : options_.root + '/', std::string(path));
}

std::string Files::real_path(std::string_view path) const {
    if (const auto held = held_real_paths_.find(path); held != held_real_paths_.end())
        return held->second;
    std::error_code not_on_disk;
    const fs::path canonical = options_.read_file ? "" : fs::canonical(path_of(path), not_on_disk);
    std::string real = canonical.empty() ? normal_path(path) : utf8_of(canonical);
    if (is_held_still_) held_real_paths_.emplace(path, real);
    return real;
}

bool Files::is_same(std::string_view path, std::string_view other) const {
    return normal_path(path) == normal_path(other) || real_path(path) == real_path(other);
}

fs::path Files::full_path(std::string_view path) const {
    const fs::path given = path_of(path.empty() ? "." : path);
    return options_.read_file ? given.lexically_normal() : follow_links(given);
}

bool Files::is_inside(std::string_view path, std::string_view folder) const {
    const fs::path inside = full_path(path).lexically_relative(full_path(folder));
    // On Windows `/a` is not absolute, and so stays as it is.
    return !inside.empty() && !inside.has_root_path() && *inside.begin() != "..";
}

std::optional<std::string> Files::bytes_from_engine(const std::string& path, Where named_at,
                                                    Report& report) const {
    std::string reason = "there is no such file";
    try {
        if (auto bytes = options_.read_file(normal_path(path))) return bytes;
    } catch (...) {
        reason = current_exception_text();
    }
    complain(code::unreadable_file, path, named_at,
             fmt::format("cannot read `{}`: {}", shortened(path, 300), reason), report);
    return std::nullopt;
}

std::string Files::read_bytes(std::istream& stream) const {
    constexpr std::size_t chunk = 1 << 16;
    std::string bytes;
    while (stream && bytes.size() <= limits_.file_bytes) {
        const std::size_t size = bytes.size();
        bytes.resize(size + chunk);
        stream.read(bytes.data() + size, chunk);
        bytes.resize(size + static_cast<std::size_t>(stream.gcount()));
    }
    return bytes;
}

void Files::refuse_size(const std::string& name, Where named_at, Report& report) const {
    complain(code::file_too_large, name, named_at,
             fmt::format("this file is larger than the limit of {}", byte_size(limits_.file_bytes)),
             report)
        .hint(limit_hint("split it", "file_bytes"));
}

bool has_extension(std::string_view path, std::string_view extension) {
    return lower_ascii(path).ends_with(extension);
}

fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    // `weakly_canonical` stops at a link whose file does not exist yet.
    for (int links = 0; fs::is_symlink(path, error); ++links) {
        if (links == most_links) return {};
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return fs::weakly_canonical(fs::absolute(path, error), error);
}

std::string normal_path(std::string_view path) { return utf8_of(path_of(path).lexically_normal()); }

std::string resolve_path(std::string_view beside, std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    return utf8_of(path_of(beside).parent_path() / path_of(path));
}

}  // namespace lw::detail
