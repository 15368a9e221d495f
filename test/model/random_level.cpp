#include "random_level.hpp"

#include <map>

#include "random_script.hpp"

namespace lw::test::model {
namespace {

class StepGenerator : private Choices {
public:
    StepGenerator(std::uint32_t seed, std::string_view nudges)
        : Choices(seed, nudges), style_{one_in(4), seed % 199 == 0, budget_for(seed) < 1000} {
        for (const char* name : component_names) levels_[name] = 0;
    }

    std::vector<Step> steps() {
        // They come back with scripts.
        std::vector<Step> result{destroy("I1"), destroy("I2"), load()};
        // Most operators are blank until all that they read has emitted.
        for (const char* thing : things) {
            if (!one_in(4))
                result.push_back({Step::Kind::emit, {{thing, "x", text()}, {thing, "y", text()}}});
        }
        while (result.size() < 64) result.push_back(step());
        return result;
    }

private:
    Step step() {
        const std::size_t roll = below(100);
        if (roll < 4) return load();
        if (roll < 6) return destroy(pick(component_names));
        if (roll < 7) return unload(2 + static_cast<int>(below(2)));
        if (roll < 15) return {Step::Kind::wait, {}, static_cast<int>(below(12))};
        if (roll < 18) return {Step::Kind::tick, {}, 1 + static_cast<int>(below(30)), 1.0 / 30};
        if (roll < 19) return {Step::Kind::tick, {}, 1, 2.5 * static_cast<double>(1 + below(8))};
        if (roll < 24) return {Step::Kind::send, {{one_in(2) ? "M1" : "M2", "set", text()}}};
        if (roll < 27) return {Step::Kind::send, {{one_in(2) ? "M1" : "M2", "add", decimal()}}};
        Step emit{Step::Kind::emit, {emission()}};
        while (one_in(4)) emit.emissions.push_back(emission());
        return emit;
    }

    std::string decimal() { return pick(std::array{"0.1", "0.2", "-0.7", "4.05", "1e-3"}); }

    Step destroy(const std::string& name) {
        levels_.erase(name);
        return {Step::Kind::destroy, {{name, "", ""}}};
    }

    Step unload(int level) {
        std::erase_if(levels_, [&](const auto& named) { return named.second == level; });
        return {.kind = Step::Kind::unload, .level = level};
    }

    Emission emission() {
        if (one_in(5)) {
            return {pick(things), "who", one_in(8) ? text() : std::string("@") + pick_component()};
        }
        if (one_in(10))
            return {"A", "which", pick(std::array{"x", "y", "value", "out", "in", "set"})};
        return {pick(things), pick(channels), text()};
    }

    /// Half of them have a `value`.
    const char* pick_component() {
        return one_in(3) ? pick(std::array{"M1", "M2", "I1", "I2"}) : pick(component_names);
    }

    Step load() {
        Step result{Step::Kind::load};
        ++loads_;
        std::vector<std::string> owners(1 + below(2));
        for (const std::string name : component_names) {
            if (one_in(3) || !levels_.try_emplace(name, loads_).second) continue;
            if (name[0] == 'I') {
                owners.insert(owners.begin() + static_cast<int>(below(owners.size() + 1)), name);
            } else {
                result.components.push_back(name);
            }
        }
        for (const std::string& owner : owners)
            result.scripts.push_back(random_script(*this, style_, owner));
        return result;
    }

    ScriptStyle style_;
    std::map<std::string, int> levels_;  ///< Of the components that are there.
    int loads_ = 0;
};

}  // namespace

std::vector<Step> random_steps(std::uint32_t seed, std::string_view nudges) {
    return StepGenerator(seed, nudges).steps();
}

}  // namespace lw::test::model
