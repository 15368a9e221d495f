#pragma once

#include <string>
#include <utility>
#include <vector>

#include "save_parts.hpp"

namespace lw::detail {

/// What a `SavedData` holds.
struct SavedFields {
    /// Sorted by name, and otherwise in the order put.
    std::vector<std::pair<std::string, Value>> entries;
    std::vector<std::string> lost = {};  ///< As the last `on_restore` reported.
    Nanoseconds time_away = {};          ///< For how long its level has been streamed out.
    bool is_for_search = false;
};

// These call the type's hook, if it has one. They return false if it throws, and report that.
bool save_fields(const SaveParts& in, ComponentIndex component, SavedFields& fields,
                 bool reports = true);
bool restore_fields(const SaveParts& in, ComponentIndex component, SavedFields& fields);

}  // namespace lw::detail
