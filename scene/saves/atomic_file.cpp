#include "atomic_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <fstream>

#if __has_include(<sys/file.h>) && !defined(_WIN32)
#define LEVELWIRE_HAS_POSIX_FILES
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <levelwire/data_file.hpp>

#include "files.hpp"

// The bytes go into a draft beside the file, which is then renamed. All writers in a folder number
// their drafts from 0, so each finds what a killed one has left without listing the folder.
namespace lw::detail {
namespace {

namespace fs = std::filesystem;

constexpr int drafts_swept = 16;

fs::path draft_beside(const fs::path& target, int number) {
    return target.parent_path() / fmt::format(".levelwire-{}.tmp", number);
}

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

#ifdef LEVELWIRE_HAS_POSIX_FILES

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags, mode_t mode = 0)
        : number_(::open(path.c_str(), flags | O_CLOEXEC, mode)) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (is_open()) ::close(number_);
    }

    [[nodiscard]] int get() const { return number_; }
    [[nodiscard]] bool is_open() const { return number_ >= 0; }

    /// Whether the path still leads to this file.
    [[nodiscard]] bool is_at(const fs::path& path) const {
        struct stat opened = {};
        struct stat named = {};
        return ::fstat(number_, &opened) == 0 && ::lstat(path.c_str(), &named) == 0 &&
               opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
    }

private:
    int number_;
};

/// A writer locks its draft, and the system lifts that lock when the process ends.
void remove_if_abandoned(const fs::path& path) {
    const Descriptor draft(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
    if (draft.is_open() && ::flock(draft.get(), LOCK_EX | LOCK_NB) == 0 && draft.is_at(path))
        ::unlink(path.c_str());
}

/// If the group cannot be kept, another must not get its rights.
void copy_rights(const struct stat& former, const Descriptor& draft) {
    const bool keeps_group = ::fchown(draft.get(), former.st_uid, former.st_gid) == 0 ||
                             ::fchown(draft.get(), static_cast<uid_t>(-1), former.st_gid) == 0;
    ::fchmod(draft.get(), former.st_mode & (keeps_group ? 0777 : 0707));
}

bool write_to_disk(const Descriptor& draft, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(draft.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    // Or the new name might reach the disk before the contents. Some file systems cannot sync.
    return ::fsync(draft.get()) == 0 || errno == EINVAL;
}

std::error_code replace_file(const fs::path& target, std::string_view bytes) {
    struct stat former = {};
    const bool exists = ::stat(target.c_str(), &former) == 0;
    if (exists && ::access(target.c_str(), W_OK) != 0) return last_error();
    for (int number = 0;; ++number) {
        const fs::path path = draft_beside(target, number);
        const Descriptor draft(path, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
        if (!draft.is_open() && errno != EEXIST) return last_error();
        if (!draft.is_open()) continue;
        // Until it is locked, another writer may take it for abandoned.
        const bool is_taken = ::flock(draft.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (is_taken || !draft.is_at(path)) continue;

        if (exists) copy_rights(former, draft);
        if (!write_to_disk(draft, bytes) || !draft.is_at(path) ||
            ::rename(path.c_str(), target.c_str()) != 0) {
            const std::error_code error = last_error();
            if (draft.is_at(path)) ::unlink(path.c_str());
            return error;
        }
        // The new name lasts through a power cut only once its folder is on the disk.
        const Descriptor folder(target.parent_path(), O_RDONLY | O_DIRECTORY);
        if (folder.is_open()) ::fsync(folder.get());
        return {};
    }
}

#else

// Standard C++ can neither lock nor sync. A draft is a folder here, which only one writer can make.

void remove_if_abandoned(const fs::path& path) {
    std::error_code error;
    const auto made = fs::last_write_time(path, error);
    if (!error && made < fs::file_time_type::clock::now() - std::chrono::hours(1))
        fs::remove_all(path, error);
}

std::error_code replace_file(const fs::path& target, std::string_view bytes) {
    std::error_code error;
    int number = 0;
    while (!fs::create_directory(draft_beside(target, number), error)) {
        if (error && error != std::errc::file_exists) return error;
        ++number;
    }
    const fs::path draft = draft_beside(target, number) / "draft";
    std::error_code ignored;
    std::ofstream file(draft, std::ios::binary);
    if (const fs::file_status former = fs::status(target, ignored); fs::exists(former))
        fs::permissions(draft, former.permissions(), ignored);
    file.write(bytes.data(), std::ssize(bytes));
    file.close();
    if (file) {
        fs::rename(draft, target, error);
    } else {
        error = last_error();
    }
    fs::remove_all(draft.parent_path(), ignored);
    return error;
}

#endif

/// The reason why it cannot, or "".
std::string try_to_write(const fs::path& path, std::string_view bytes) {
    // A link is followed, not replaced.
    const fs::path target = follow_links(path);
    std::error_code error;
    const fs::file_status former = fs::status(path, error);
    if (target.empty()) return error ? error.message() : "its path leads nowhere";
    if (fs::exists(former)) {
        constexpr auto writable =
            fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        if (!fs::is_regular_file(former)) return "it is no ordinary file";
        if ((former.permissions() & writable) == fs::perms::none) return "it is read-only";
    }
    for (int number = 0; number < drafts_swept; ++number)
        remove_if_abandoned(draft_beside(target, number));
    error = replace_file(target, bytes);
    return error ? error.message() : "";
}

}  // namespace

bool write_atomically(const std::string& path, std::string_view bytes, Where named_at,
                      Report& report) {
    const std::string reason = try_to_write(path_of(path), bytes);
    if (reason.empty()) return true;
    const std::string message = fmt::format("cannot write `{}`: {}", shortened(path, 300), reason);
    named_at.file != nullptr ? report.add(code::unwritable_file, named_at, message)
                             : report.add_for_file(code::unwritable_file, path, message);
    return false;
}

}  // namespace lw::detail

bool lw::save_bytes(std::string_view path, std::string_view bytes,
                    std::vector<Diagnostic>& diagnostics) {
    detail::Report report;
    const bool is_written = write_atomically(std::string(path), bytes, {}, report);
    std::ranges::move(report.take(), std::back_inserter(diagnostics));
    return is_written;
}
