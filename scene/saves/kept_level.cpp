#include "kept_level.hpp"

#include "heap_bytes.hpp"
#include "id.hpp"

#include "stream_in.hpp"

namespace lw::detail {
namespace {

/// Of all that is no value.
std::uint64_t digest_of(const Unit& unit, std::uint64_t hash) {
    const auto add = [&](auto... words) {
        ((hash = mix_hash(hash, static_cast<std::uint64_t>(words))), ...);
    };
    add(unit.maker);
    for (const SavedComponent& saved : unit.components) {
        add(saved.id, saved.fingerprint);
        if (saved.alarm) add(saved.alarm->remaining.count(), saved.alarm->order);
        for (const SavedState& state : saved.states)
            add(Texts::hash_of(state.name), state.must_resend, state.is_played);
        for (const auto& field : saved.fields.entries) add(Texts::hash_of(field.first));
        for (const SavedListeners& listeners : saved.listeners)
            std::ranges::for_each(listeners.ids, add);
    }
    for (const StatementState& statement : unit.statements) {
        add(statement.key, Texts::hash_of(statement.links));
        for (const StatementState::Delay& delay : statement.delays)
            add(delay.term, delay.countdown.remaining.count(), delay.countdown.order, delay.family);
    }
    return hash;
}

}  // namespace

KeptLevel::KeptLevel(Image of_level, bool has_been_reset, const Texts& texts)
    : bring_back(stream_in), image(std::move(of_level)), is_reset(has_been_reset) {
    const std::string_view path = source().path;
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    tag = static_cast<std::uint32_t>(quick_hash(name));
    digest = quick_hash(name, static_cast<std::uint64_t>(image.time.count()) + (is_reset ? 1 : 0));
    for (const Unit& unit : image.units) {
        digest = digest_of(unit, digest);
        for (const SavedComponent& saved : unit.components) {
            if (!saved.is_gone()) ids.push_back(saved.id);
        }
    }
    for_each_value(image, [&](Value value) { digest = mix_hash(digest, texts.hash(value)); });
    std::ranges::sort(ids);
}

std::size_t KeptLevel::mark(Texts& texts) const {
    std::size_t bytes = 0;
    for_each_value(image, [&](Value value) {
        texts.mark(value);
        bytes += sizeof(SavedState);
    });
    return bytes;
}

std::size_t KeptLevel::bytes() const {
    std::size_t sum = sizeof(KeptLevel) + heap_bytes(ids, image.units);
    for (const Unit& unit : image.units) {
        sum += heap_bytes(unit.components, unit.statements, unit.plan.properties);
        for (const SavedComponent& saved : unit.components)
            sum += heap_bytes(saved.states, saved.fields.entries);
        for (const StatementState& statement : unit.statements)
            sum += heap_bytes(statement.values, statement.delays, statement.outline.memories);
    }
    return sum;
}

std::vector<StreamedOut> list_streamed_out(const Library& library) {
    std::map<LevelId, OutsideTies> ties;
    for (const auto& [key, level] : library.told()) ties[level].told.push_back(key);
    for (const auto& [key, level] : library.heard()) ties[level].heard.push_back(key);
    std::vector<StreamedOut> all;
    for (const auto& [level, kept] : library.kept_levels())
        all.push_back({kept, std::move(ties[level]), level});
    std::ranges::stable_sort(
        all, {}, [](const StreamedOut& out) { return std::string_view(out.kept->source().path); });
    return all;
}

bool is_streamed_out(const Library& library, std::uint64_t id) {
    return std::ranges::any_of(library.kept_levels(),
                               [&](const auto& keyed) { return keyed.second->has(id); });
}

bool has_member(const Library& library, const KeptLevel& kept, const Membership& membership,
                const Texts& texts) {
    const std::uint64_t id = texts.hash(membership.away);
    // A patch may have renamed the file, so a tag that fits no level fits any.
    return kept.has(id) && (membership.away_with == kept.tag ||
                            std::ranges::none_of(library.kept_levels(), [&](const auto& keyed) {
                                return keyed.second->tag == membership.away_with &&
                                       keyed.second->has(id);
                            }));
}

bool is_name_kept(const Library& library, std::string_view name) {
    return std::ranges::any_of(library.kept_levels(), [&](const auto& keyed) {
        return std::ranges::any_of(keyed.second->image.units,
                                   [&](const Unit& unit) { return unit.plan.name == name; });
    });
}

}  // namespace lw::detail
