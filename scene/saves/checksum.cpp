#include "checksum.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "id.hpp"
#include "kept_level.hpp"
#include "posts.hpp"
#include "saved_fields.hpp"

// It hashes what a save would hold, in the same order, and no index: a restore gives other ones.

namespace lw::detail {
namespace {

class WordHash {
public:
    LEVELWIRE_INLINE void add(std::uint64_t word) {
        if (size_ == words_.size()) [[unlikely]]
            flush();
        words_[size_++] = word;
    }

    std::uint64_t finish() {
        flush();
        return hash_;
    }

private:
    LEVELWIRE_NEVER_INLINE void flush() {
        char* const bytes = reinterpret_cast<char*>(words_.data());
        for (std::size_t at = 0; std::endian::native == std::endian::big && at < size_; ++at)
            std::reverse(bytes + 8 * at, bytes + 8 * (at + 1));
        const std::array both{hash_,
                              quick_hash({bytes, sizeof(std::uint64_t) * std::exchange(size_, 0)})};
        hash_ = (std::rotl(both[0], 27) ^ both[1]) * 0x9E3779B97F4A7C15;
    }

    std::array<std::uint64_t, 512> words_;
    std::uint32_t size_ = 0;
    std::uint64_t hash_ = 0;
};

class Checksum {
public:
    explicit Checksum(const SaveParts& in) : in_(in), world_(in.world), texts_(in.runtime.texts) {}

    std::uint64_t take() {
        const Counters& counters = world_.counters;
        for (const std::uint64_t word :
             {counters.seed, counters.serial, counters.nameless_instances,
              static_cast<std::uint64_t>(counters.now), Value::finite(counters.carry).bits()})
            hash_.add(word);
        in_.runtime.clock.list_pending(pending_);
        if (!pending_.empty()) script_ranks_.resize(world_.scripts.size());
        UnitsByAge::for_each(world_.units, counters.units, [&](UnitIndex unit) { add_unit(unit); });
        add_pending();
        add_streamed_out();
        std::vector<SavedPost> posts;
        capture_posts(in_, posts);
        for (const SavedPost& post : posts) {
            add(post.component);
            hash_.add(Texts::hash_of(post.output));
            add(post.payload);
        }
        return is_whole_ ? std::max<std::uint64_t>(hash_.finish(), 1) : 0;
    }

private:
    LEVELWIRE_INLINE void add(Value value) { hash_.add(texts_.hash(value)); }

    /// As a sum, since their keys differ from scene to scene.
    void add_streamed_out() {
        const Library& library = in_.build.library;
        if (library.kept_levels().empty()) return;
        std::uint64_t sum = 0;
        for (const auto& [level, kept] : library.kept_levels()) sum += kept->digest;
        for (const auto* keys : {&library.told(), &library.heard()}) {
            for (const auto& [key, level] : *keys)
                sum += mix_hash(library.kept_levels().at(level)->digest, key);
        }
        hash_.add(sum);
    }

    void add_unit(UnitIndex unit) {
        const UnitRow& row = world_.units[unit];
        if (row.home != 0) {
            hash_.add(in_.build.library.source_of(row.home).name_hash +
                      static_cast<std::uint64_t>(row.kind));
        }
        if (row.maker != 0) hash_.add(world_.components[row.maker].id);
        for (ComponentIndex next = row.components; next != 0;
             next = world_.components[next].next_in_unit)
            add_component(next);
        if (world_.units[unit].scripts != 0)
            in_.runtime.scripts.for_each_in(unit, [&](ScriptIndex script) { add_script(script); });
    }

    LEVELWIRE_INLINE void add_component(ComponentIndex component) {
        const ComponentRow& row = world_.components[component];
        if (!row.exists()) [[unlikely]] {
            // An instance that has gone stands for its parts.
            if (row.instance == 0 || world_.components[row.instance].exists())
                hash_.add(row.fingerprint);
            return;
        }
        hash_.add(row.id + row.fingerprint);
        const TypeRecord& type = in_.build.types.of(component);
        for (OutputIndex output = row.slot; output < row.slot + type.output_list.size(); ++output)
            add_output(output);
        if ((row.added_count | row.event_subscriptions | row.groups | row.members) != 0 ||
            type.on_save) [[unlikely]]
            add_rarities(component);
    }

    LEVELWIRE_INLINE void add_output(OutputIndex output) {
        const Output& row = world_.outputs[output];
        if (row.is_state()) {
            hash_.add(texts_.hash(row.last) +
                      (row.key & (Output::careful_bit | Output::unplayed_bit)));
        }
        // One that has its list has no subscribers.
        if (row.code == 0 && world_.output_details[output].subscriptions != 0) [[unlikely]]
            add_listeners({Subscription::Kind::output, output});
    }

    void add_listeners(Subscriptions::List list) {
        for (const std::uint64_t listener : in_.runtime.subscriptions.listeners(list))
            hash_.add(listener);
    }

    void add_rarities(ComponentIndex component) {
        // By their names' hashes, since the order of their table differs from scene to scene.
        added_.clear();
        for (const AddedChannel& channel : in_.components.added_channels(component)) {
            if (channel.output != 0) added_.emplace_back(texts_.hash(channel.name), channel.output);
        }
        std::ranges::sort(added_);
        for (const auto& [name, output] : added_) {
            if (in_.components.is_untouched(output)) {
                add_listeners({Subscription::Kind::output, output});
                continue;
            }
            if (world_.outputs[output].is_state()) hash_.add(name);
            add_output(output);
        }
        add_listeners({Subscription::Kind::events, component});
        in_.runtime.groups.for_each_member(component, [&](const Membership& membership) {
            const std::uint64_t id = membership.away != 0 ? texts_.hash(membership.away)
                                                          : world_.components[membership.member].id;
            hash_.add(id + (membership.has_left ? 1 : 0) + 2 * std::uint64_t{membership.away_with});
            for (const auto [input, is_tuned] : in_.runtime.groups.missed_by(membership))
                hash_.add(texts_.hash(input) + (is_tuned ? 1 : 0));
        });
        GroupsOfMember::for_each(world_.memberships, world_.components[component].groups,
                                 [&](std::uint32_t row) {
                                     hash_.add(world_.components[world_.memberships[row].group].id);
                                 });

        if (in_.build.types.of(component).is_group) return;
        is_whole_ &= save_fields(in_, component, fields_);
        for (const auto& [name, value] : fields_.entries) {
            hash_.add(Texts::hash_of(name));
            add(value);
        }
    }

    void add_script(ScriptIndex script) {
        if (!script_ranks_.empty()) script_ranks_[script] = ++scripts_;
        const NodeRef first = in_.runtime.scripts.at(script, 0);
        hash_.add(first.program->digest);
        const Value* cell = &first.value();
        const Link* const links = &world_.links[first.row().links];
        for (const Node& node : first.program->nodes) add_node(node, *cell++, links);
    }

    LEVELWIRE_INLINE void add_node(const Node& node, Value value, const Link* links) {
        if (node.is_source()) {
            const Link& link = links[node.first];
            const bool is_cut_from_state = link.is_on_output == 0 && link.reads_state != 0;
            const bool counts = node.kind == Node::Kind::named_source &&
                                (node.is_temporary == 0 || is_cut_from_state);
            hash_.add((counts ? texts_.hash(value) : 0) +
                      (is_cut_from_state ? 2 : link.is_on_output));
        } else if (Target::is_in(value)) {
            hash_.add(Target::is_live_in(value) ? 1 : 2 + Target(value).component());
        } else if (!node.is_derived()) {
            add(value);
        }
    }

    void add_pending() {
        for (const auto& [countdown, due] : pending_) {
            hash_.add(static_cast<std::uint64_t>(countdown.remaining.count()));
            if (due.alarm_of != 0) {
                hash_.add(world_.components[due.alarm_of].id);
                continue;
            }
            const ScriptIndex script = world_.script_of(due.delay);
            hash_.add(std::uint64_t{script_ranks_[script]} << 32 |
                      (due.delay - world_.scripts[script].cells));
            hash_.add(due.family);
            add(due.payload);
        }
    }

    const SaveParts& in_;
    const World& world_;
    const Texts& texts_;
    WordHash hash_;
    bool is_whole_ = true;
    std::vector<Pending> pending_;
    std::vector<std::uint32_t> script_ranks_;
    std::uint32_t scripts_ = 0;
    std::vector<std::pair<std::uint64_t, OutputIndex>> added_;
    SavedFields fields_;
};

}  // namespace

std::uint64_t checksum_of(const SaveParts& in) {
    std::uint64_t checksum = 0;
    in.dispatcher.silently([&] { checksum = Checksum(in).take(); });
    return checksum;
}

}  // namespace lw::detail
