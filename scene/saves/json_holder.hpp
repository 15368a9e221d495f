#pragma once

#include <iterator>
#include <utility>

#include "image_words.hpp"

namespace lw::detail {

/// Holds the JSON of a save, and takes it apart with no allocation. The library's own destructor
/// allocates, and so would abort the process when memory has run out.
struct JsonHolder {
    JsonHolder() = default;
    JsonHolder(const JsonHolder&) = delete;
    JsonHolder& operator=(const JsonHolder&) = delete;

    // NOLINTNEXTLINE(bugprone-exception-escape): Only an empty container would throw.
    ~JsonHolder() {
        // The way back up is kept in the place of each child that is being emptied.
        SaveJson above;
        for (;;) {
            if (json.is_structured() && !json.empty()) {
                SaveJson child = std::exchange(json.back(), std::move(above));
                above = std::exchange(json, std::move(child));
            } else if (above.is_null()) {
                return;
            } else {
                json = std::move(above);
                above = std::move(json.back());
                json.erase(std::prev(json.end()));
            }
        }
    }

    SaveJson json;
};

}  // namespace lw::detail
