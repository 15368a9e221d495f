#include "fingerprints.hpp"

#include <algorithm>

#include "characters.hpp"

namespace lw::detail::explore {

constexpr std::size_t id_size = 32;

Fingerprints::Fingerprints(SceneCore& scene, Survey& survey)
    : scene_(scene), world_(scene.runtime.world), survey_(survey), planner_(scene, survey) {
    scene.levels.on_keeping = std::bind_front(&Fingerprints::summarize, this);
}

const Plan& Fingerprints::plan() {
    if (base == nullptr || !scene_.snapshots.has_structure_of(*base->snapshot))
        return own_plan_ = planner_.make();
    if (!base->plan) base->plan = planner_.make();
    return *base->plan;
}

LEVELWIRE_INLINE std::uint64_t Fingerprints::word_for(Value value, const Plan& plan) {
    const Texts& texts = scene_.runtime.texts;
    if (value.is_id()) return word_for_id(texts.hash(value), plan);
    if (value.is_text() && texts.text(value.symbol()).size() > id_size)
        look_into(texts.text(value.symbol()));
    return texts.hash(value);
}

void Fingerprints::look_into(std::string_view text) {
    constexpr std::size_t long_text = 1024;
    if (text.size() > long_text) bulk_ += text.size();
    // An ID that has been joined to other text cannot be given its alias.
    std::size_t digits = 0;
    for (std::size_t end = 1; planner_.has_aliases() && end <= text.size(); ++end) {
        const char next = text[end - 1];
        digits = is_digit(next) || (next >= 'A' && next <= 'F') ? digits + 1 : 0;
        const auto id =
            digits >= id_size ? id_of(text.substr(end - id_size, id_size)) : std::nullopt;
        if (id && planner_.needs_alias(*id)) survey_.add_root({Item::Kind::spawn_numbers});
    }
}

/// Each state with a pile of something takes a snapshot of its own, and time for each in the pile.
void Fingerprints::add_pile(std::size_t count) {
    constexpr std::size_t usual_count = 256;
    constexpr std::size_t bytes_each = 4096;
    if (count > usual_count) bulk_ += (count - usual_count) * bytes_each;
}

std::uint64_t Fingerprints::word_for_id(std::uint64_t id, const Plan& plan) {
    if (!planner_.needs_alias(id)) return id;
    if (const auto known = plan.aliases.find(id); known != plan.aliases.end()) {
        // Whoever holds its ID could tell it from others of its kind.
        if (known->second.is_left_out)
            survey_.add_root({Item::Kind::existence, known->second.word});
        return known->second.word;
    }
    const auto place =
        static_cast<std::size_t>(std::ranges::find(strangers_, id) - strangers_.begin());
    if (place == strangers_.size()) strangers_.push_back(id);
    return mix_hash(0, place);
}

Fingerprint Fingerprints::take(std::uint32_t room, std::span<const Value> more) {
    const Plan& now = plan();
    add_values(now);
    words_.push_back(room);
    for (std::size_t at = 0; at < more.size(); ++at) {
        if (!more[at].is_blank()) words_.insert(words_.end(), {at, word_for(more[at], now)});
    }
    return wide_hash(words_);
}

void Fingerprints::add_values(const Plan& plan) {
    bulk_ = 0;
    add_pile(static_cast<std::size_t>(plan.spawns));
    strangers_.clear();
    words_.resize(plan.structure.size() + plan.states.size() + plan.cells.size());
    auto next = std::ranges::copy(plan.structure, words_.begin()).out;
    for (const OutputIndex state : plan.states)
        *next++ = word_for(world_.outputs[state].last, plan);
    for (const CellIndex cell : plan.cells) {
        const Value value = world_.cells[cell];
        // The cells before a pipe say which component it leads to.
        *next++ = Target::is_live_in(value) ? Target(0, 1).as_cell().bits() : word_for(value, plan);
    }
    for (const Plan::Count& count : plan.counts) {
        const Value value = world_.outputs[count.output].last;
        if (value != count.first) words_.insert(words_.end(), {count.name, value.bits()});
    }
    for (const std::uint64_t id : plan.ids) words_.push_back(word_for_id(id, plan));
    for (const ComponentIndex component : plan.with_fields) add_fields(component, plan);
    list_waiting(plan);
    words_.push_back(waiting_.size());
    add_pile(waiting_.size());
    for (const auto& [countdown, word, payload] : waiting_) {
        words_.insert(words_.end(), {static_cast<std::uint64_t>(countdown.remaining.count()), word,
                                     word_for(payload, plan)});
    }
}

void Fingerprints::add_fields(ComponentIndex component, const Plan& plan) {
    scene_.runtime.dispatcher.silently([&] { save_fields(scene_.save_parts, component, fields_); });
    words_.push_back(fields_.entries.size());
    add_pile(fields_.entries.size());
    for (const auto& [name, value] : fields_.entries)
        words_.insert(words_.end(), {Texts::hash_of(name), word_for(value, plan)});
}

void Fingerprints::list_waiting(const Plan& plan) {
    waiting_.clear();
    if (scene_.runtime.clock.size() == 0) return;
    scene_.runtime.clock.list_pending(pending_);
    for (const auto& [countdown, due] : pending_) {
        const auto& words = due.alarm_of != 0 ? plan.alarms : plan.delays;
        const auto found = words.find(due.alarm_of != 0 ? due.alarm_of : due.delay);
        if (found != words.end()) waiting_.push_back({countdown, found->second, due.payload});
    }
    // Which was started first matters only among those that are due together.
    std::ranges::sort(waiting_, {}, [](const Waiting& next) {
        return std::pair(next.countdown.remaining, next.countdown.order);
    });
}

Fingerprints::Next Fingerprints::next_due() {
    // Scene time ends after 292 years.
    constexpr Nanoseconds too_late = std::chrono::years(100);
    Next next;
    if (scene_.runtime.clock.size() == 0) return next;
    list_waiting(plan());
    for (const Waiting& waiting : waiting_) {
        const Nanoseconds remaining = waiting.countdown.remaining;
        next.is_in_next_tick |= remaining == Nanoseconds();
        if (!next.later && remaining != Nanoseconds() && remaining < too_late)
            next.later = remaining;
    }
    return next;
}

void Fingerprints::summarize(LevelId level, const std::shared_ptr<const KeptLevel>& kept) {
    Plan of_level = planner_.make(level);
    add_values(of_level);
    planner_.remember(kept, {wide_hash(words_), std::move(of_level.aliases), strangers_});
}

}  // namespace lw::detail::explore
