#pragma once

#include <levelwire/properties.hpp>

#include "level_source.hpp"

namespace lw::detail {

/// What types have made of the files that their components name. Each is read once, and shared.
class DataFiles {
public:
    struct Entry {
        DataFile file;
        Shared made;
        bool has_errors;
        bool is_outdated = false;
    };
    /// The path, the type and its property.
    using Key = std::tuple<std::string, const void*, std::string>;
    using Entries = std::map<Key, std::shared_ptr<Entry>>;

    explicit DataFiles(const Files& files) : files_(files) {}

    /// Null if it has errors, and then the report has some.
    std::shared_ptr<const Entry> get(const Key& key, Where named_at, const DataReader& read,
                                     Report& report);

    /// So that a level which is loaded next gets the files as they are now.
    void forget_unused();

    /// Drops all that the type's readers have made.
    void forget_type(const void* type);
    /// Whether any file that is in use is no longer as it was read.
    [[nodiscard]] bool has_changes() const;
    /// Takes those out, and marks them.
    Entries outdate_changed();
    void take_back(Entries outdated);

    /// For a snapshot, whose components must come back with the files that they had.
    using Copy = std::shared_ptr<const std::map<Key, Entry>>;
    [[nodiscard]] Copy share();
    void go_back_to(const Copy& copy);

    /// Those that have been asked for, even in vain.
    WatchedFiles watched;

private:
    [[nodiscard]] bool has_changed(const Entry& entry) const;

    const Files& files_;
    Entries entries_;
    Copy copy_;  ///< Null after a change.
};

}  // namespace lw::detail
