#include "project_folder.hpp"

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fstream>

#include "file_names.hpp"
#include "live/messages.hpp"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries_listed = 200'000;

bool is_hidden(const fs::path& name) {
    return name.string().starts_with('.') || name == "node_modules";
}

[[noreturn]] void refuse_path(const std::string& path, std::string_view reason) {
    throw BadRequest(fmt::format("`{}` {}", cut_to(200, path, "..."), reason));
}

std::optional<std::string> read_whole(const fs::path& file, const std::string& name,
                                      std::size_t most) {
    std::error_code error;
    if (fs::symlink_status(file, error).type() == fs::file_type::not_found) return std::nullopt;
    const auto size = fs::file_size(file, error);
    if (error) refuse_path(name, "cannot be read: " + error.message());
    if (size > most) refuse_path(name, "is larger than the editor's limit of 32 MiB");
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
        refuse_path(name, "cannot be read");
    return bytes;
}

void write_whole(const fs::path& file, const std::string& bytes) {
    std::vector<Diagnostic> faults;
    if (!save_bytes(file.generic_string(), bytes, faults)) throw BadRequest(faults.at(0).message);
}

}  // namespace

std::string version_of(const std::optional<std::string>& bytes) {
    return bytes ? fmt::format("{:016x}", XXH64(bytes->data(), bytes->size(), 0)) : "";
}

ProjectFolder::ProjectFolder(const fs::path& root) : root_(fs::canonical(root)) {}

/// With its links followed, since that is where a read or a write would go.
fs::path ProjectFolder::inside(const std::string& path) const {
    std::error_code error;
    const fs::path given(path);
    const fs::path real = fs::weakly_canonical(root_ / given, error);
    const fs::path below = real.lexically_relative(root_);
    // `..` counts as hidden. A link that is left leads to nothing yet, so it may lead anywhere.
    if (error || given.has_root_path() || path.find('\0') != std::string::npos || below.empty() ||
        std::ranges::any_of(given, is_hidden) || std::ranges::any_of(below, is_hidden) ||
        fs::is_symlink(real, error))
        refuse_path(path, "is hidden, or is not below the editor's folder");
    return real;
}

fs::path ProjectFolder::data_file(const std::string& path) const {
    fs::path real = inside(path);
    if (!is_data_file(path) || !is_data_file(real.generic_string()))
        refuse_path(path, "must end in .asset, .json or .vscript");
    return real;
}

fs::path ProjectFolder::draft_of(const std::string& path) const {
    const fs::path file = data_file(path);
    fs::path draft = file.parent_path() / ('.' + file.filename().string() + ".draft");
    std::error_code missing;
    if (fs::is_symlink(draft, missing)) refuse_path(path, "has a draft that is a link");
    return draft;
}

std::string ProjectFolder::level(const std::string& path) const {
    if (!has_extension(inside(path).generic_string(), {level_extension}))
        refuse_path(path, "is no level");
    return (root_ / path).generic_string();
}

std::optional<std::string> ProjectFolder::read(const std::string& path) const {
    auto bytes = read_whole(data_file(path), path, largest_file);
    if (bytes && !is_of_levelwire(DataFile(path, *bytes)))
        refuse_path(path, "is no machine, rules, dialogue or visual script");
    return bytes;
}

bool ProjectFolder::save(const std::string& path, const std::string& bytes,
                         const std::string& version) const {
    if (bytes.size() > largest_file)
        refuse_path(path, "would be larger than the editor's limit of 32 MiB");
    if (!is_of_levelwire(DataFile(path, bytes)))
        refuse_path(path, "would be no machine, rules, dialogue or visual script");
    const auto present = read(path);
    if (present != bytes) {
        if (version_of(present) != version) return false;
        const fs::path file = data_file(path);
        std::error_code told_by_the_write;
        fs::create_directories(file.parent_path(), told_by_the_write);
        write_whole(file, bytes);
    }
    remove_draft(path);
    return true;
}

std::optional<std::string> ProjectFolder::read_draft(const std::string& path) const {
    // Its text is escaped, and so longer.
    return read_whole(draft_of(path), path, 4 * largest_file);
}

void ProjectFolder::write_draft(const std::string& path, const std::string& bytes) const {
    const fs::path draft = draft_of(path);
    std::error_code error;
    const fs::file_status original = fs::status(data_file(path), error);
    // Nobody may read the draft who may not read the file. A write keeps these permissions.
    if (fs::exists(original) && !fs::exists(draft, error)) {
        write_whole(draft, "");
        fs::permissions(draft, original.permissions() | fs::perms::owner_write, error);
    }
    write_whole(draft, bytes);
}

void ProjectFolder::remove_draft(const std::string& path) const {
    std::error_code missing;
    fs::remove(draft_of(path), missing);
}

void ProjectFolder::add_to(Listing& listing, const fs::path& file) const {
    const std::string path = file.lexically_relative(root_).generic_string();
    try {
        if (has_extension(path, {level_extension})) {
            std::ignore = level(path);
            listing.levels.push_back(path);
        } else if (const auto bytes = is_data_file(path) ? read(path) : std::nullopt) {
            std::error_code missing;
            listing.files.push_back(
                {path, kind_of(DataFile(path, *bytes)), fs::exists(draft_of(path), missing)});
        }
    } catch (const BadRequest&) {
        // It is another program's file, or a link that leads out of the folder.
        return;
    }
}

ProjectFolder::Listing ProjectFolder::list() const {
    Listing listing;
    std::error_code error;
    std::size_t seen = 0;
    fs::recursive_directory_iterator entry(root_, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::end(entry) && seen < most_entries_listed;
         entry.increment(error), ++seen) {
        is_hidden(entry->path().filename()) ? entry.disable_recursion_pending()
                                            : add_to(listing, entry->path());
    }
    listing.is_whole = !error && entry == fs::end(entry);
    std::ranges::sort(listing.files, {}, &Listing::File::path);
    std::ranges::sort(listing.levels);
    return listing;
}

}  // namespace lw::cli
