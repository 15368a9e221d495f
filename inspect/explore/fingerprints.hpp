#pragma once

#include "planner.hpp"

namespace lw::detail::explore {

/// A snapshot that several states share, since they have its structure.
struct Base {
    std::shared_ptr<SnapshotData> snapshot;
    std::optional<Plan> plan;
};

/// Hashes what matters of a scene, so that states which will play alike get the same fingerprint.
class Fingerprints {
public:
    /// Of the things that matter.
    struct Next {
        bool is_in_next_tick = false;
        std::optional<Nanoseconds> later;
    };

    Fingerprints(SceneCore& scene, Survey& survey);
    Fingerprints(const Fingerprints&) = delete;
    Fingerprints& operator=(const Fingerprints&) = delete;
    ~Fingerprints() { scene_.levels.on_keeping = nullptr; }

    /// The one that the scene has last been like. While it still is, its plan serves.
    std::shared_ptr<Base> base;

    /// `more` are values from outside the scene.
    Fingerprint take(std::uint32_t room, std::span<const Value> more);
    /// What the last state counts for in the limit of memory, beyond a usual one. So a search soon
    /// ends if a text or a pile of delays only grows, and makes each state slower than the last.
    [[nodiscard]] std::size_t bulk() const { return bulk_; }
    Next next_due();

    /// It lasts until the next call.
    const Plan& plan();
    void forget() { planner_.forget(); }

private:
    struct Waiting {
        Countdown countdown;
        std::uint64_t word;
        Value payload;
    };

    void add_values(const Plan& plan);
    void add_fields(ComponentIndex component, const Plan& plan);
    void add_pile(std::size_t count);
    void look_into(std::string_view text);
    void list_waiting(const Plan& plan);
    std::uint64_t word_for(Value value, const Plan& plan);
    std::uint64_t word_for_id(std::uint64_t id, const Plan& plan);
    void summarize(LevelId level, const std::shared_ptr<const KeptLevel>& kept);

    SceneCore& scene_;
    const World& world_;
    Survey& survey_;
    Planner planner_;
    Plan own_plan_;
    std::vector<std::uint64_t> words_;
    std::size_t bulk_ = 0;
    /// IDs with no alias, of components that are gone, in the order met.
    std::vector<std::uint64_t> strangers_;
    SavedFields fields_{.entries = {}, .is_for_search = true};
    std::vector<Pending> pending_;
    std::vector<Waiting> waiting_;
};

}  // namespace lw::detail::explore
