#pragma once

#include <levelwire/evaluators.hpp>
#include <levelwire/saved_data.hpp>

namespace lw::kit {

/// Answers conditions like `hasItem:letter`: by what has been piped in, or else by an evaluator.
class Facts {
public:
    explicit Facts(const stock::Evaluators& evaluators) : evaluators_(evaluators) {}

    void learn(std::string_view condition, bool holds) {
        piped_.insert_or_assign(std::string(condition), holds);
    }

    /// False if nothing knows.
    [[nodiscard]] bool holds(std::string_view condition, Component subject) const {
        if (const auto fact = piped_.find(condition); fact != piped_.end()) return fact->second;
        const auto [name, parameter] = split(condition);
        const auto evaluator = evaluators_.find(name);
        return evaluator != evaluators_.end() && evaluator->second(parameter, subject);
    }

    /// Whether the answer would come from the engine.
    [[nodiscard]] bool is_evaluated(std::string_view condition) const {
        return !piped_.contains(condition) && evaluators_.contains(split(condition).first);
    }

    /// At its first colon.
    static std::pair<std::string_view, std::string_view> split(std::string_view condition) {
        const std::size_t colon = condition.find(':');
        return {condition.substr(0, colon),
                colon == std::string_view::npos ? "" : condition.substr(colon + 1)};
    }

    void save(SavedData& data) const {
        for (const auto& [condition, is_true] : piped_)
            data.put(is_true ? "true" : "false", condition);
    }
    void restore(const SavedData& data) {
        piped_.clear();
        for (const bool is_true : {false, true}) {
            for (const std::string& condition : data.list<std::string>(is_true ? "true" : "false"))
                learn(condition, is_true);
        }
    }

private:
    const stock::Evaluators& evaluators_;
    std::map<std::string, bool, std::less<>> piped_;
};

}  // namespace lw::kit
