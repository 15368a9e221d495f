#include "rule_index.hpp"

#include <algorithm>

#include "kit/quantity.hpp"

namespace lw::rules {
namespace {

void merge_listed(const auto& lists, const auto& key, std::vector<std::size_t>& rules) {
    const auto found = lists.find(key);
    if (found == lists.end()) return;
    const auto added = rules.insert(rules.end(), found->second.begin(), found->second.end());
    std::inplace_merge(rules.begin(), added, rules.end());
}

std::vector<double> first_parts(const kit::Quantity& quantity, std::size_t count) {
    return {quantity.parts.begin(), quantity.parts.begin() + static_cast<std::ptrdiff_t>(count)};
}

}  // namespace

void RuleIndex::add_for_name(std::size_t rule, const std::string& name) {
    const auto numbers = kit::Quantity::read(name);
    (numbers ? by_numbers_[first_parts(*numbers, numbers->size)] : by_text_[name]).push_back(rule);
}

void RuleIndex::add_for_entity(std::size_t rule, const std::string& entity) {
    by_entity_[entity].push_back(rule);
}

void RuleIndex::find_for_name(Payload payload, std::vector<std::size_t>& rules) const {
    if (!by_text_.empty()) merge_listed(by_text_, payload.text(), rules);
    const auto numbers = by_numbers_.empty() ? std::nullopt : kit::Quantity::read(payload);
    if (!numbers) return;
    if (numbers->size == 1) return merge_listed(by_numbers_, first_parts(*numbers, 1), rules);
    // Vectors are compared in as many parts as the rule gives.
    for (std::size_t count = 2; count <= numbers->parts.size(); ++count)
        merge_listed(by_numbers_, first_parts(*numbers, count), rules);
}

void RuleIndex::find_for_entity(std::string_view entity, std::vector<std::size_t>& rules) const {
    merge_listed(by_entity_, entity, rules);
}

}  // namespace lw::rules
