#include "shelf.hpp"

namespace lw::detail::explore {

Shelf::Shelf(Player& player, std::size_t most_bytes)
    : player_(player), most_bytes_(most_bytes), root_(take_base()), latest_(root_) {
    player.scene.snapshots.mark_changes = [this] { return mark(); };
}

const Shelf::Copy* Shelf::find(StateIndex state, const Round** round) const {
    const std::uint32_t place = state < places_.size() ? places_[state] : no_index;
    for (const Round& next : rounds_) {
        if (place >= next.copies.size() || next.copies[place].state != state) continue;
        if (round != nullptr) *round = &next;
        return &next.copies[place];
    }
    return nullptr;
}

std::shared_ptr<Base> Shelf::take_base() {
    if (spare_bases_.empty()) spare_bases_.push_back(std::make_shared<Base>());
    std::shared_ptr<Base> base = std::move(spare_bases_.back());
    spare_bases_.pop_back();
    base->plan.reset();
    player_.scene.snapshots.take(base->snapshot);
    return base;
}

void Shelf::keep(StateIndex state) {
    Round& round = rounds_.front();
    if (round.base_bytes + round.words.size() * sizeof(std::uint64_t) > most_bytes_ / 2)
        begin_round();
    const std::size_t first_word = round.words.size();
    round.words.push_back(player_.room);
    for (const Value last : player_.conditions.last_payloads()) round.words.push_back(last.bits());
    std::shared_ptr<Base>& base = player_.fingerprints.base;
    // States stray ever further from an old base, and their changes grow long.
    constexpr std::size_t copies_a_base = 1024;
    const auto fits = [&](const Base& known) {
        return player_.scene.snapshots.list_changes(*known.snapshot, round.words);
    };
    if (++copies_ % copies_a_base != 0 && fits(*latest_)) {
        if (base != latest_) base = latest_;
    } else if (copies_ % copies_a_base == 0 || base == latest_ || !fits(*base)) {
        base = latest_ = take_base();
    }
    if (round.bases.empty() || round.bases.back() != base) {
        round.bases.push_back(base);
        // Its plan, and the levels that it alone keeps, take about as much again.
        round.base_bytes += 2 * base->snapshot->world.bytes();
    }
    if (state >= places_.size())
        places_.resize(std::max<std::size_t>(state + 1, 2 * places_.size()));
    places_[state] = static_cast<std::uint32_t>(round.copies.size());
    round.copies.push_back({state, static_cast<std::uint32_t>(round.bases.size() - 1), first_word,
                            round.words.size()});
}

void Shelf::restore(StateIndex state) {
    const std::span<Value> last_payloads = player_.conditions.last_payloads();
    const Round* round = nullptr;
    const Copy* copy = find(state, &round);
    const std::shared_ptr<Base>& base = copy != nullptr ? round->bases[copy->base] : root_;
    if (player_.fingerprints.base != base) player_.fingerprints.base = base;
    if (copy == nullptr) {
        player_.scene.snapshots.roll_back(base->snapshot.get());
        return void(std::ranges::fill(last_payloads, Value()));
    }
    const std::span words(round->words.data() + copy->first_word,
                          round->words.data() + copy->end_word);
    player_.scene.snapshots.roll_back(base->snapshot.get(),
                                      words.subspan(1 + last_payloads.size()));
    player_.room = static_cast<std::uint32_t>(words.front());
    std::ranges::transform(words.subspan(1, last_payloads.size()), last_payloads.begin(),
                           Value::of_bits);
}

void Shelf::begin_round() {
    Round& oldest = rounds_.back();
    for (std::shared_ptr<Base>& base : oldest.bases) {
        if (base.use_count() == 1) spare_bases_.push_back(base);
        base = nullptr;
    }
    oldest.bases.clear();
    oldest.copies.clear();
    oldest.words.clear();
    oldest.base_bytes = 0;
    std::swap(rounds_.front(), oldest);
}

void Shelf::clear() {
    latest_ = root_;
    for (std::size_t round = 0; round < rounds_.size(); ++round) begin_round();
}

std::size_t Shelf::mark() {
    Texts& texts = player_.scene.runtime.texts;
    for (const Value last : player_.conditions.last_payloads()) texts.mark(last);
    std::size_t words = 0;
    for (const Round& round : rounds_) {
        for (const std::uint64_t word : round.words) texts.mark(Value::of_bits(word));
        words += round.words.size();
    }
    return words * sizeof(std::uint64_t);
}

}  // namespace lw::detail::explore
