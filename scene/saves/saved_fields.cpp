#include "saved_fields.hpp"

#include <algorithm>
#include <utility>

#include <levelwire/saved_data.hpp>

namespace lw::detail {
namespace {

/// `doing` is empty if a failure is not to be reported.
bool call_hook(const SaveParts& in, const SaveHook& hook, std::string_view doing,
               ComponentIndex component, SavedFields& fields) {
    if (!hook || !in.build.objects.is_whole(component)) return true;
    try {
        SavedData data(in.scene, fields);
        hook(in.components.recipient(component), data);
        return true;
    } catch (...) {
        if (!doing.empty()) {
            in.build.faults.report(code::engine_threw, std::string(doing) +
                                                           in.components.spelling(component) +
                                                           " failed: " + current_exception_text());
        }
        return false;
    }
}

}  // namespace

bool save_fields(const SaveParts& in, ComponentIndex component, SavedFields& fields, bool reports) {
    constexpr auto name = &std::pair<std::string, Value>::first;
    fields.entries.clear();
    const bool is_saved = call_hook(in, in.build.types.of(component).on_save,
                                    reports ? "saving " : "", component, fields);
    if (!std::ranges::is_sorted(fields.entries, {}, name))
        std::ranges::stable_sort(fields.entries, {}, name);
    return is_saved;
}

bool restore_fields(const SaveParts& in, ComponentIndex component, SavedFields& fields) {
    fields.lost.clear();
    return call_hook(in, in.build.types.of(component).on_restore, "restoring ", component, fields);
}

}  // namespace lw::detail
