#include "registry.hpp"

#include <algorithm>

#include "id.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

std::vector<Component> oldest_first(std::vector<const ComponentRecord*> records) {
    std::sort(records.begin(), records.end(),
              [](const auto* a, const auto* b) { return a->details->birth < b->details->birth; });
    std::vector<Component> handles(records.size());
    std::transform(records.begin(), records.end(), handles.begin(),
                   [](const auto* record) { return record->self; });
    return handles;
}

/// The slot of a handle that follows a name or an ID. An index finds candidates by the 32 bits in
/// the handle's generation, and 29 more bits here tell them apart.
constexpr std::uint32_t follows_id_bit = Seat::follows_bit >> 1;

std::uint32_t slot_for_name(std::string_view name) {
    return Seat::follows_bit | static_cast<std::uint32_t>(derive_id(name, 0) >> 35);
}

std::uint32_t slot_for_id(std::uint64_t id) {
    return Seat::follows_bit | follows_id_bit | static_cast<std::uint32_t>(id >> 35);
}

}  // namespace

void ComponentRecord::destroy_object() {
    if (std::exchange(details->has_object, false)) type().release(*this);
}

ComponentRecord& Registry::add(TypeRecord& type, std::string name, bool has_id_of_name) {
    // No name from a file holds a NUL, so no level's component has this path.
    const std::string path =
        has_id_of_name && !name.empty() ? name : name + '\0' + std::to_string(++serial_);
    return add_with_id(type, std::move(name), derive_id(path, seed_));
}

ComponentRecord& Registry::add_with_id(TypeRecord& type, std::string name, std::uint64_t id) {
    while (id == 0 || find_id(id, SlotIndex::none) != nullptr) ++id;

    if (type.free_slots.empty()) add_page(type);
    ComponentRecord& record = *at(type.free_slots.back());
    type.free_slots.pop_back();
    // Starting from the ID keeps a handle of another scene from matching.
    if (!record.self) record.self.generation_ = static_cast<std::uint32_t>(id >> 33);
    ++record.self.generation_;
    record.self.id_ = id;
    record.details->name = std::move(name);
    record.details->is_alive = true;
    record.reset_outputs(texts_);
    type.is_in_use = true;
    record.details->birth = next_birth();
    list(record);
    return record;
}

void Registry::list(ComponentRecord& record) {
    record.details->is_listed = true;
    by_id_.add(static_cast<std::uint32_t>(record.self.id_), record.self.slot_);
    if (record.details->name.empty()) return;
    by_name_.add(hash_of(record.details->name), record.self.slot_);
    if (sorted_names_) sorted_names_->insert(record.details->name);
}

void Registry::add_page(TypeRecord& type) {
    auto page = std::make_unique<Page>();
    page->outputs = std::vector<Output>(type.outputs.size() * page_size);
    for (std::size_t i = page_size; i-- > 0;) {
        ComponentRecord& record = page->records[i];
        record.self.slot_ = static_cast<std::uint32_t>(pages_.size() * page_size + i);
        record.details = &page->details[i];
        record.details->channels = &type;
        record.details->first_output = page->outputs.empty() ? nullptr : &page->outputs[i];
        type.free_slots.push_back(record.self.slot_);
    }
    for (OutputChannel& channel : type.outputs) {
        channel.directory = this;
        channel.pages.resize(pages_.size(), dead_outputs_.data());
        channel.pages.push_back(&page->outputs[channel.index * page_size]);
        channel.page_count = channel.pages.size();
    }
    pages_.push_back(std::move(page));
}

void Registry::remove(ComponentRecord& record) {
    ++record.self.generation_;
    record.details->is_alive = false;
    record.for_each_output([](Output& output) { output.generation = Output::gone; });
    ++removals_;
    unlist(record);
}

void Registry::unlist(ComponentRecord& record) {
    if (!std::exchange(record.details->is_listed, false)) return;
    by_id_.remove(static_cast<std::uint32_t>(record.self.id_), record.self.slot_);
    if (record.details->name.empty()) return;
    by_name_.remove(hash_of(record.details->name), record.self.slot_);
    if (sorted_names_) sorted_names_->erase(record.details->name);
}

void Registry::recycle(ComponentRecord& record) {
    record.for_each_output([](Output& output) { output.reset(nullptr); });
    *record.details = {record.details->channels, record.details->first_output};
    // A slot that has used up its generations is retired.
    if (record.generation() < Output::gone - 2)
        record.type().free_slots.push_back(record.self.slot_);
}

ComponentRecord* Registry::find_id(std::uint64_t id, std::uint32_t likely_slot) const {
    ComponentRecord* likely = at(likely_slot);
    if (likely != nullptr && likely->self.id_ == id && likely->details->is_listed) return likely;
    return at(by_id_.find(static_cast<std::uint32_t>(id),
                          [&](std::uint32_t slot) { return at(slot)->self.id_ == id; }));
}

ComponentRecord* Registry::find_name(std::string_view name) const {
    return at(by_name_.find(hash_of(name),
                            [&](std::uint32_t slot) { return at(slot)->details->name == name; }));
}

ComponentRecord* Registry::find_name_or_id(std::string_view text) const {
    if (ComponentRecord* named = find_name(text)) return named;
    const auto id = id_of(Tagged::of_text(text));
    return id ? find_id(*id, SlotIndex::none) : nullptr;
}

Component Registry::follow(std::string_view name_or_id) const {
    const ComponentRecord* named = find_name(name_or_id);
    const auto id = named == nullptr ? id_of(Tagged::of_text(name_or_id)) : std::nullopt;
    Component handle;
    // While nothing has the name, the ID is the one that a level would give it.
    handle.id_ = named != nullptr ? named->self.id_ : id.value_or(derive_id(name_or_id, seed_));
    handle.slot_ = id ? slot_for_id(*id) : slot_for_name(name_or_id);
    handle.generation_ = id ? static_cast<std::uint32_t>(*id) : hash_of(name_or_id);
    return handle;
}

ComponentRecord* Registry::find_followed(Seat seat) const {
    if (!seat.follows_name()) return nullptr;
    const bool is_by_id = (seat.slot & follows_id_bit) != 0;
    return at((is_by_id ? by_id_ : by_name_).find(seat.generation, [&](std::uint32_t slot) {
        const ComponentRecord& record = *at(slot);
        return seat.slot ==
               (is_by_id ? slot_for_id(record.self.id_) : slot_for_name(record.details->name));
    }));
}

Component Registry::current(Component handle) const {
    if (!Seat(handle).follows_name()) return handle;
    if (const ComponentRecord* record = find_followed(Seat(handle))) return record->self;
    Component gone;
    gone.id_ = handle.id_;
    return gone;
}

void Registry::expect_search(std::string_view name) const { by_name_.prefetch(hash_of(name)); }

std::vector<Component> Registry::find_all(std::string_view prefix) {
    if (!sorted_names_) {
        sorted_names_.emplace();
        for_each([&](const ComponentRecord& record) {
            if (!record.details->name.empty()) sorted_names_->insert(record.details->name);
        });
    }
    std::vector<const ComponentRecord*> found;
    for (auto name = sorted_names_->lower_bound(prefix);
         name != sorted_names_->end() && name->starts_with(prefix); ++name) {
        found.push_back(find_name(*name));
    }
    return oldest_first(std::move(found));
}

std::vector<Component> Registry::all() const {
    std::vector<const ComponentRecord*> found;
    for_each([&](const ComponentRecord& record) { found.push_back(&record); });
    return oldest_first(std::move(found));
}

std::string Registry::similar_name(std::string_view name) const {
    Suggestion suggestion(name);
    for_each([&](const ComponentRecord& record) { suggestion.consider(record.details->name); });
    return suggestion.best();
}

std::optional<Component> Registry::handle_of(Payload id) const {
    const auto bits = id_of(tagged_of(id));
    if (!bits) return std::nullopt;
    if (const ComponentRecord* record = find_id(*bits, likely_slot(tagged_of(id))))
        return record->self;
    Component gone;
    gone.id_ = *bits;
    return gone;
}

}  // namespace lw::detail
