#include "slice_type.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace lw::detail {

Slice::Slice(Slices& all, const Properties& given)
    : all_(all), self_(given.self()), path_(given.path("file")) {
    if (given.has("file") && given.get<std::string_view>("file").empty())
        given.refuse("file", "it is empty");
    tell_presence();
    listing_ = all.by_real_path_.emplace(all.in_.build.files.real_path(path_), this);
}

Slice::~Slice() { all_.by_real_path_.erase(listing_); }

// Each request waits until the scene has settled, so those of one wave keep their order.

void Slice::set_present(bool is_wanted) const {
    all_.in_.dispatcher.when_settled([&all = all_, path = path_, self = self_, is_wanted] {
        const LevelId loaded = all.in_.build.library.find(path);
        if (is_wanted && loaded == 0) all.load(path, self);
        if (!is_wanted && loaded != 0) all.levels_.stream_out_now(loaded);
    });
}

void Slice::reset() const {
    all_.in_.dispatcher.when_settled([&all = all_, path = path_, self = self_] {
        const bool was_present = all.in_.build.library.find(path) != 0;
        all.levels_.reset(path);
        if (was_present && all.in_.build.library.find(path) == 0) all.load(path, self);
        all.note_change(path);
    });
}

void Slice::tell_presence() const {
    const Components& components = all_.in_.components;
    if (const ComponentIndex self = components.find(self_)) {
        all_.in_.dispatcher.emit(components.row(self).slot,
                                 Value::truth(all_.in_.build.library.find(path_) != 0));
    }
}

void Slices::declare(Type<Slice> type, TypeRecord& record) {
    type.replayable()
        .plain()
        .describe("Streams a level in and out.")
        .factory([this](const Properties& given) { return Slice(*this, given); })
        .required_property<std::string>("file", "The level.")
        .input("present", &Slice::set_present,
               "Loads the level, or streams it out with all its play state.")
        .input("reset", &Slice::reset,
               "Has the level start anew: at once if it is present, and otherwise when it comes.")
        .on_restore([](const Slice& slice, const SavedData& /*data*/) { slice.tell_presence(); })
        .state<bool>("is_present", false, "Whether the level is loaded.");
    type_ = &record;
}

void Slices::note_change(const std::string& path) const {
    if (by_real_path_.empty()) return;
    const auto [first, end] = by_real_path_.equal_range(in_.build.files.real_path(path));
    // In an order that a restore keeps.
    std::vector<const Slice*> slices;
    for (auto next = first; next != end; ++next) slices.push_back(next->second);
    std::ranges::sort(slices, std::less(), &Slice::self);
    for (const Slice* slice : slices) slice->tell_presence();
}

Where Slices::place_of(Component slice) {
    const ComponentIndex found = in_.components.find(slice);
    expansion_.clear();
    const std::size_t place = found != 0 ? in_.plans.write_out(found, expansion_) : 0;
    return found != 0 ? expansion_.components[place].plan->type_place : Where();
}

void Slices::load(const std::string& path, Component asker) {
    // Start-ups are not emissions, so a level that resets itself would pass the runaway guard.
    constexpr std::size_t most_loads = 100;
    if (const std::uint64_t renewals = in_.runtime.due_player.renewals();
        std::exchange(renewals_, renewals) != renewals)
        loads_.clear();
    in_.dispatcher.ask_for_tidying();
    Report report;
    if (++loads_[path] > most_loads) {
        if (loads_[path] > most_loads + 1) return;
        report
            .add(code::runaway, place_of(asker),
                 fmt::format("one event keeps loading the level of this slice, and was stopped at "
                             "the limit of {} times",
                             most_loads))
            .hint("does its own start-up reset it, or stream it out?");
    } else if (const auto held = held_plans_.find(path); held != held_plans_.end()) {
        levels_.load(held->second);
    } else if (const auto file = in_.build.files.open_untrusted(path, place_of(asker), report)) {
        LevelPlan plan = read_level(file, in_.build.files, in_.build.options.limits, {});
        levels_.load(plan);
        if (in_.build.files.is_held_still()) held_plans_.emplace(path, std::move(plan));
    }
    in_.build.faults.publish(report);
}

}  // namespace lw::detail
