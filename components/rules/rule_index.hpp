#pragma once

#include <map>
#include <string>
#include <vector>

#include <levelwire/payload.hpp>

namespace lw::rules {

/// The rules of one trigger, by the name or the entity that each waits for. An event then costs
/// only as much as the rules that it concerns.
class RuleIndex {
public:
    // Rules must be added in the order written.
    void add_for_all(std::size_t rule) { for_all_.push_back(rule); }
    void add_for_name(std::size_t rule, const std::string& name);
    void add_for_entity(std::size_t rule, const std::string& entity);

    [[nodiscard]] const std::vector<std::size_t>& for_all() const { return for_all_; }
    [[nodiscard]] bool has_entities() const { return !by_entity_.empty(); }

    // These merge their rules into `rules`, which is in the order written.

    /// Those whose name is equal to the payload, as `kit::compare` has it.
    void find_for_name(Payload payload, std::vector<std::size_t>& rules) const;
    void find_for_entity(std::string_view entity, std::vector<std::size_t>& rules) const;

private:
    std::vector<std::size_t> for_all_;
    std::map<std::string, std::vector<std::size_t>, std::less<>> by_text_;
    std::map<std::vector<double>, std::vector<std::size_t>> by_numbers_;
    std::map<std::string, std::vector<std::size_t>, std::less<>> by_entity_;
};

}  // namespace lw::rules
