#include "components.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

#include "id.hpp"
#include "report.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

/// In the key of a handle that follows a name or an ID, all but the top bit are of its hash.
constexpr std::uint64_t follows_mark = std::uint64_t{SlotHandle::follows_bit} << 32;

std::uint32_t generation_for(std::uint64_t id, std::uint64_t salt) {
    const auto mixed =
        static_cast<std::uint32_t>((id ^ salt * 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 >> 32);
    return std::max(mixed, 1U);
}

}  // namespace

std::uint64_t Components::next_id(std::string_view name, bool is_of_name) {
    Counters& counters = world_.counters;
    if (is_of_name && !name.empty()) return derive_id(name, counters.seed);
    // No name from a file holds a NUL, so no level's component has this path.
    const fmt::format_int serial(++counters.serial);
    skip_kept_serials();
    fmt::basic_memory_buffer<char, 128> path;
    path.resize(name.size() + 1 + serial.size());
    path[name.copy(path.data(), name.size())] = '\0';
    std::copy_n(serial.data(), serial.size(), path.end() - serial.size());
    return derive_id({path.data(), path.size()}, counters.seed);
}

void Components::keep_serial_for(ComponentIndex attached, std::uint64_t serial) {
    if (kept_serials_.size() >= most_kept_serials_) {
        std::erase_if(kept_serials_,
                      [&](const auto& kept) { return !row(find_id(kept.second)).is_attached; });
        most_kept_serials_ = 2 * kept_serials_.size() + 16;
    }
    kept_serials_[{world_.counters.last_rebuild, serial}] = row(attached).id;
}

void Components::skip_kept_serials() {
    while (!kept_serials_.empty()) {
        const auto kept =
            kept_serials_.find({world_.counters.last_rebuild, world_.counters.serial + 1});
        if (kept == kept_serials_.end() || !row(find_id(kept->second)).is_attached) return;
        ++world_.counters.serial;
    }
}

ComponentIndex Components::add(const ChannelSet& type, Symbol name, std::uint64_t id,
                               std::uint64_t salt) {
    Symbol id_symbol = texts_.intern_id(id);
    while (id == 0 || find_symbol(id_symbol) != 0) id_symbol = texts_.intern_id(++id);
    // Whatever can throw comes first, and at worst wastes some rows.
    if (std::max(name, id_symbol) >= world_.names.size())
        world_.names.resize(std::max(name, id_symbol) + 1);
    recipients_.make_room(world_.components.size());
    if (world_.alarms.size() <= world_.components.size())
        world_.alarms.resize(world_.components.size() + 1);
    const OutputIndex slot = allocate_outputs(std::max<std::size_t>(type.output_list.size(), 1));
    const ComponentIndex component = world_.free.components.allocate(world_.components);

    const std::uint32_t generation = generation_for(id, salt + type.number);
    ComponentRow& made = edit(component);
    made.id = id;
    made.object_stamp = world_.unique();
    made.name = name;
    made.id_symbol = id_symbol;
    made.written_type = type.type_symbol;
    made.type = type.number;
    made.slot = slot;
    made.generation = generation;
    made.stage = Stage::being_built;
    world_.outputs[slot].generation = generation;
    world_.outputs[slot].owner = component;
    for (const OutputChannel* channel : type.output_list) {
        world_.outputs[slot + channel->index] = {
            .last = channel->first,
            .generation = generation,
            .key =
                channel->key | Output::careful_bit | (channel->is_state ? Output::unplayed_bit : 0),
            .owner = component};
        world_.output_details.edit(slot + channel->index).name = channel->symbol;
    }
    world_.names.edit(id_symbol).component = component;
    if (name != 0) world_.names.edit(name).component = component;
    ++world_.counters.components;
    adopt(component);
    return component;
}

void Components::set_generation(ComponentIndex component, std::uint32_t generation) {
    world_.outputs[row(component).slot].generation = edit(component).generation = generation;
    for_each_output(component,
                    [&](OutputIndex output) { world_.outputs[output].generation = generation; });
    adopt(component);
}

void Components::set_stage(ComponentIndex component, Stage stage) {
    const bool is_finished = std::exchange(edit(component).stage, stage) == Stage::being_built;
    for_each_output(component, [&](OutputIndex output) {
        if (is_finished) world_.output_details.edit(output).first = world_.outputs[output].state();
        update_careful_bit(output);
    });
}

void Components::unlist(ComponentIndex component) {
    // Editing the row has a rollback look at it.
    const ComponentRow& leaving = edit(component);
    if (find_symbol(leaving.id_symbol) != component) return;
    if (name_index_ != nullptr) name_index_->remove(name(component), leaving.name);
    world_.names.edit(leaving.id_symbol).component = 0;
    world_.names.edit(leaving.name).component = 0;
    --world_.counters.components;
}

void Components::remove(ComponentIndex component) {
    unlist(component);
    edit(component).stage = Stage::removed;
    world_.outputs[row(component).slot].generation = 0;
    for_each_output(component, [&](OutputIndex output) {
        world_.outputs[output].generation = 0;
        world_.outputs[output].key |= Output::careful_bit;
    });
}

void Components::adopt(ComponentIndex component) {
    const ComponentRow& now = row(component);
    Component handle;
    handle.id_ = now.id;
    handle.slot_handle_ = std::bit_cast<std::uint64_t>(SlotHandle(now.slot, now.generation));
    recipients_.set_handle(component, handle);
    try {
        if (name_index_ != nullptr && now.name != 0) name_index_->add(name(component), now.name);
    } catch (const std::bad_alloc&) {
        // The next search makes it anew.
        name_index_.reset();
    }
}

void Components::forward(Component handle, ComponentIndex component) {
    const std::uint64_t key = key_of(SlotHandle(handle));
    if (key != key_of(SlotHandle(this->handle(component)))) forwarded_[key] = row(component).id;
}

void Components::stop_forwarding(Component handle) {
    // Another may have taken its place, and its ID.
    if (find_id(handle.id_) != 0) return;
    std::erase_if(forwarded_, [&](const auto& entry) { return entry.second == handle.id_; });
}

ComponentIndex Components::find_elsewhere(SlotHandle handle) const {
    if (handle.follows_name()) return find_symbol(texts_.find_hash(key_of(handle), ~follows_mark));
    if (forwarded_.empty()) return 0;
    const auto found = forwarded_.find(key_of(handle));
    return found != forwarded_.end() ? find_id(found->second) : 0;
}

ComponentIndex Components::find_name_or_id(std::string_view text) const {
    if (const ComponentIndex named = find_name(text)) return named;
    const auto id = id_of(text);
    return id ? find_id(*id) : 0;
}

Symbol Components::key_for(std::string_view name_or_id) {
    const auto id = id_of(name_or_id);
    return id && find_name(name_or_id) == 0 ? texts_.intern_id(*id) : texts_.intern(name_or_id);
}

std::uint64_t Components::follow_key(Symbol name_or_id) const {
    return texts_.hash(name_or_id) | follows_mark;
}

Component Components::follow(std::string_view name_or_id) const {
    const ComponentIndex named = find_name(name_or_id);
    const auto id = named == 0 ? id_of(name_or_id) : std::nullopt;
    const std::uint64_t key = id.value_or(Texts::hash_of(name_or_id)) | follows_mark;
    Component handle;
    // While nothing has the name, the ID is the one that a level would give it.
    handle.id_ =
        named != 0 ? row(named).id : id.value_or(derive_id(name_or_id, world_.counters.seed));
    handle.slot_handle_ = std::bit_cast<std::uint64_t>(
        SlotHandle(static_cast<std::uint32_t>(key >> 32), static_cast<std::uint32_t>(key)));
    return handle;
}

Component Components::current(Component handle) const {
    if (!SlotHandle(handle).follows_name()) return handle;
    if (const ComponentIndex found = find(handle)) return this->handle(found);
    Component gone;
    gone.id_ = handle.id_;
    return gone;
}

std::optional<Component> Components::handle_of(Payload id) const {
    const auto bits = id_of(tagged_of(id));
    if (!bits) return std::nullopt;
    if (const ComponentIndex found = find_id(*bits)) return handle(found);
    Component gone;
    gone.id_ = *bits;
    return gone;
}

const NameIndex& Components::index_names(bool with_pieces) {
    if (name_index_ != nullptr && (name_index_->has_pieces() || !with_pieces)) return *name_index_;
    auto index = std::make_unique<NameIndex>(with_pieces);
    for (Symbol symbol = 1; symbol < world_.names.size(); ++symbol) {
        if (row(find_symbol(symbol)).name == symbol) index->add(texts_.text(symbol), symbol);
    }
    return *(name_index_ = std::move(index));
}

void Components::sort_by_age(std::vector<ComponentIndex>& components) const {
    std::ranges::sort(components, {}, [&](ComponentIndex component) { return age(component); });
    components.erase(std::unique(components.begin(), components.end()), components.end());
}

void Components::find_all(std::string_view prefix, std::vector<ComponentIndex>& found) {
    found.clear();
    index_names(false).for_each_starting_with(
        prefix, [&](Symbol name) { found.push_back(find_symbol(name)); });
    sort_by_age(found);
}

void Components::find_all_containing(std::string_view piece, std::vector<ComponentIndex>& found) {
    found.clear();
    index_names(true).for_each_containing(piece,
                                          [&](Symbol name) { found.push_back(find_symbol(name)); });
    sort_by_age(found);
}

std::string Components::similar_name(std::string_view name) const {
    Suggestion suggestion(name);
    for (const ComponentRow& other : world_.components) {
        if (other.exists() && find_symbol(other.name) != 0)
            suggestion.consider(texts_.text(other.name));
    }
    return suggestion.best();
}

std::string Components::spelling(ComponentIndex component) const {
    if (row(component).name == 0) return "a nameless " + ticked(type(component).type_name);
    return ticked(spell_name(name(component)));
}

}  // namespace lw::detail
