#pragma once

#include <array>
#include <map>
#include <set>

#include "files.hpp"
#include "world/rows.hpp"

namespace lw::detail {

/// Finds a loaded level by its path, however that is spelt, without a look at each of them.
class LevelPaths {
public:
    void add(const Files& files, LevelId level, std::string_view path) {
        for (const std::string& spelling : spellings_[level] = spellings_of(files, path))
            levels_.emplace(spelling, level);
    }

    void remove(LevelId level) {
        auto known = spellings_.extract(level);
        if (!known) return;
        for (std::string& spelling : known.mapped()) levels_.erase({std::move(spelling), level});
    }

    /// The earliest, or 0 if there is none.
    [[nodiscard]] LevelId find(const Files& files, std::string_view path) const {
        LevelId earliest = 0;
        for (const std::string& spelling : spellings_of(files, path)) {
            const auto found = levels_.lower_bound({spelling, 0});
            if (found == levels_.end() || found->first != spelling) continue;
            if (earliest == 0 || found->second < earliest) earliest = found->second;
        }
        return earliest;
    }

private:
    using Spellings = std::array<std::string, 2>;

    static Spellings spellings_of(const Files& files, std::string_view path) {
        return {normal_path(path), files.real_path(path)};
    }

    std::set<std::pair<std::string, LevelId>> levels_;
    std::map<LevelId, Spellings> spellings_;
};

}  // namespace lw::detail
