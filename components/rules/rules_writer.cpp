#include <nlohmann/json.hpp>

#include "vocabulary.hpp"

namespace lw::stock {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson json_of(const RuleValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    if (const auto* truth = std::get_if<bool>(&value)) return *truth;
    const auto* number = std::get_if<double>(&value);
    if (number == nullptr) return nullptr;
    const auto whole = Convert<std::int64_t>::read(*number);
    return whole ? OrderedJson(*whole) : OrderedJson(*number);
}

OrderedJson json_of(const RuleCondition& condition);
OrderedJson json_of(const RuleAction& action);
OrderedJson json_of(const Rule& rule);

template <class Item>
OrderedJson json_of(const std::vector<Item>& items) {
    OrderedJson list = OrderedJson::array();
    for (const Item& item : items) list.push_back(json_of(item));
    return list;
}

OrderedJson json_of(const RuleCondition& condition) {
    using Kind = RuleCondition::Kind;
    OrderedJson out;
    OrderedJson& body = out[rules::condition_keys.at(static_cast<std::size_t>(condition.kind))];
    if (condition.kind > Kind::negation) {
        body = condition.name;
    } else if (condition.kind != Kind::negation) {
        body = json_of(condition.parts);
    } else {
        body = json_of(condition.parts.size() == 1 ? condition.parts[0]
                                                   : RuleCondition{Kind::all, condition.parts});
    }
    if (condition.kind == Kind::property && condition.of.index() != 0)
        out["of"] = json_of(condition.of);
    if (condition.kind >= Kind::variable) {
        out["is"] = condition.comparison;
        out["value"] = json_of(condition.value);
    }
    return out;
}

OrderedJson json_of(const RuleAction& action) {
    return {{"type", action.type}, {"params", json_of(action.params)}};
}

OrderedJson json_of(const Rule& rule) {
    OrderedJson out{{"name", rule.name}};
    if (rule.source.index() != 0) out["sourceEntityId"] = json_of(rule.source);
    out["trigger"] = rule.trigger;
    out["triggerParam"] = rule.trigger_param;
    out["enabled"] = rule.is_enabled;
    out["oneShot"] = rule.is_one_shot;
    if (!rule.conditions.empty()) out["conditions"] = json_of(rule.conditions);
    out["actions"] = json_of(rule.actions);
    return out;
}

}  // namespace

std::string write_rules(const std::vector<Rule>& rules) {
    return OrderedJson{{"rules", json_of(rules)}}.dump(2, ' ', false,
                                                       OrderedJson::error_handler_t::replace) +
           '\n';
}

}  // namespace lw::stock
