#include <fmt/format.h>
#include <fmt/ranges.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "book.hpp"
#include "kit/element.hpp"

namespace lw::rules {
namespace {

using kit::Element;
using kit::ticked;
using stock::RuleCondition;
using stock::RuleValue;

/// Any faster, and one tick would take longer than it lasts.
constexpr double shortest_period = 1e-6;

std::vector<std::string_view> names_of(const auto& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& row : table) names.push_back(row.name);
    return names;
}

RuleValue read_value(const Element& in) {
    if (!in) return {};
    if (in.is<bool>()) return in.truth();
    return in.is<double>() ? RuleValue(in.exact_number()) : RuleValue(in.text());
}

RuleValue read_entity(const Element& in) {
    return in && !in.is<std::string>() ? RuleValue(static_cast<double>(in.whole()))
                                       : read_value(in);
}

bool is_own_channel(std::string_view name) {
    const auto is_its_output = [&](const ActionType& type) {
        return type.channel == name && (type.verb == Verb::announce || type.verb == Verb::fire);
    };
    return std::ranges::count(other_channels, name) != 0 ||
           std::ranges::count(triggers, name, &Trigger::input) != 0 ||
           std::ranges::any_of(action_types, is_its_output);
}

/// Stands for a name in saves, so its spelling must stay as it is.
std::string gist_of(const stock::Rule& rule) {
    std::string gist =
        fmt::format("{}\n{}\n{}", rule.trigger, rule.trigger_param, entity_of(rule.source));
    for (const stock::RuleAction& action : rule.actions) {
        gist += '\n' + action.type;
        for (const RuleValue& param : action.params) gist += ' ' + text_of(param);
    }
    return fmt::format("#{:016x}", XXH64(gist.data(), gist.size(), 0));
}

using Meant = kit::Mention::Kind;

class BookReader {
public:
    explicit BookReader(const DataFile& file) : book_{file} {}

    Book read(const Element& root) {
        root.expect_keys({"rules"});
        for (const Element& rule : root["rules"].required().items()) add_rule(rule.required());
        return std::move(book_);
    }

private:
    void add_rule(const Element& in) {
        in.expect_keys({"name", "sourceEntityId", "trigger", "triggerParam", "enabled", "oneShot",
                        "conditions", "actions"});
        const std::size_t trigger =
            in["trigger"] ? in["trigger"].choice(trigger_names_, "a trigger") : on_start;
        Rule rule{{in["name"].text(), read_entity(in["sourceEntityId"]),
                   std::string(triggers.at(trigger).name), in["triggerParam"].payload(),
                   in["enabled"].truth(true), in["oneShot"].truth()},
                  in.spot(),
                  {},
                  trigger,
                  0,
                  {}};
        if (trigger == on_timer) rule.period = read_period(in["triggerParam"]);
        rule.source = entity_of(rule.written.source);
        mention(Meant::component, rule.source, in["sourceEntityId"]);
        condition_count_ = 0;
        rule.written.conditions = read_conditions(in["conditions"]);
        rule.condition_count = condition_count_;
        for (const Element& action : in["actions"].items()) add_action(action.required(), rule);
        const std::string name =
            rule.written.name.empty() ? gist_of(rule.written) : rule.written.name;
        rule.key = fmt::format("{}#{}", name, namesakes_[name]++);
        index(rule, book_.rules.size());
        book_.rules.push_back(std::move(rule));
    }

    void mention(Meant kind, const std::string& name, const Element& in, std::string channel = {}) {
        if (!name.empty()) book_.mentions.push_back({kind, name, in.spot(), std::move(channel)});
    }

    void index(const Rule& rule, std::size_t number) {
        book_.by_key.emplace(rule.key, number);
        book_.by_name[rule.written.name].push_back(number);
        RuleIndex& of_trigger = book_.by_trigger.at(rule.trigger);
        const Trigger::Takes takes = triggers.at(rule.trigger).takes;
        if (takes == Trigger::Takes::entity && !rule.source.empty()) {
            of_trigger.add_for_entity(number, rule.source);
        } else if (takes == Trigger::Takes::name && !rule.written.trigger_param.empty()) {
            of_trigger.add_for_name(number, rule.written.trigger_param);
        } else {
            of_trigger.add_for_all(number);
        }
    }

    static kit::Time read_period(const Element& in) {
        const std::string text = in.payload();
        const auto seconds = text.empty() ? 1 : Payload(text).number();
        if (!seconds || *seconds < shortest_period) {
            in.refuse("expected the timer's seconds, from 0.000001 up, but found " + ticked(text),
                      "write them like `2.5`");
        }
        return kit::to_time(*seconds);
    }

    void add_action(const Element& in, Rule& rule) {
        in.expect_keys({"type", "params"});
        const ActionType& type = action_types.at(in["type"].choice(action_names_, "an action"));
        const std::vector<Element> params = in["params"].items();
        if (params.size() != type.takes.size() && !(type.takes == "e" && params.empty())) {
            in["params"].refuse(fmt::format("`{}` takes {} parameter{}, but has {}", type.name,
                                            type.takes.size(), type.takes.size() == 1 ? "" : "s",
                                            params.size()));
        }

        Action action{&type, in.spot(), {}, {}};
        stock::RuleAction& written =
            rule.written.actions.emplace_back(stock::RuleAction{std::string(type.name)});
        for (const Element& param : params) {
            const char takes = type.takes[written.params.size()];
            const RuleValue& value =
                written.params.emplace_back(takes == 'e' ? read_entity(param) : read_value(param));
            const std::string text = text_of(value);
            if (takes == 't' || takes == 'e') {
                action.text = takes == 'e' ? entity_of(value) : text;
                continue;
            }
            if (!Payload(text).number() || (takes == 'i' && !Convert<std::int64_t>::read(text))) {
                param.refuse(fmt::format("expected a {}number, but found {}",
                                         takes == 'i' ? "whole " : "", ticked(text)));
            }
            action.numbers.push_back(param.is<double>() ? param.number() : number_of(value));
        }
        check_meaning(action, params);
        rule.actions.push_back(std::move(action));
    }

    void check_meaning(const Action& action, const std::vector<Element>& params) {
        const ActionType& type = *action.type;
        if (!params.empty() && (type.takes.starts_with('e') || type.verb == Verb::show_dialogue))
            mention(Meant::component, action.text, params[0]);
        if (type.verb == Verb::spawn) mention(Meant::prefab, action.text, params[0]);
        if (type.verb == Verb::delay && action.numbers[0] < 0)
            params[0].refuse("a delay cannot be negative");
        if (type.verb == Verb::move_toward && action.numbers[3] <= 0)
            params[3].refuse("the speed must be more than 0");
        if (type.verb == Verb::set_flag || type.verb == Verb::set_variable)
            add_to_world(params[0], type.verb == Verb::set_flag);
    }

    [[nodiscard]] std::string channel_name(const Element& in, bool is_fact) const {
        std::string name = in.required().payload();
        if (name.empty()) in.refuse("this needs a name");
        if (is_own_channel(name)) {
            in.refuse("this cannot be called " + ticked(name),
                      "it becomes a channel, beside those that all rules have");
        }
        if (is_fact ? book_.world.contains(name) : book_.facts.contains(name))
            in.refuse(ticked(name) + " is both a fact and a flag or variable");
        return name;
    }

    std::string add_to_world(const Element& name, bool is_flag) {
        const std::string_view first = is_flag ? "" : "0";
        const auto known = book_.world.try_emplace(channel_name(name, false), first).first;
        if (known->second != first)
            name.refuse(ticked(known->first) + " is both a flag and a variable");
        return known->first;
    }

    std::vector<RuleCondition> read_conditions(const Element& list) {
        std::vector<RuleCondition> all;
        for (const Element& item : list.items()) all.push_back(read_condition(item.required()));
        return all;
    }

    RuleCondition read_condition(const Element& in) {
        using Kind = RuleCondition::Kind;
        ++condition_count_;
        const auto is_given = [&](std::string_view key) { return bool(in[key]); };
        if (std::ranges::count_if(condition_keys, is_given) != 1) {
            in.refuse(fmt::format("a condition has one of the keys `{}`",
                                  fmt::join(condition_keys, "`, `")));
        }
        const auto key = std::ranges::find_if(condition_keys, is_given);
        const Element body = in[*key];
        RuleCondition condition{static_cast<Kind>(key - condition_keys.begin())};
        switch (condition.kind) {
            case Kind::all:
            case Kind::any: condition.parts = read_conditions(body); break;
            case Kind::negation: condition.parts = {read_condition(body)}; break;
            case Kind::fact:
                condition.name = *book_.facts.insert(channel_name(body, true)).first;
                mention(Meant::condition, condition.name, body);
                break;
            case Kind::flag: condition.name = add_to_world(body, true); break;
            case Kind::variable:
                condition.name = add_to_world(body, false);
                in.expect_keys({*key, "is", "value"});
                return with_comparison(in, std::move(condition));
            case Kind::property:
                condition.name = body.text();
                condition.of = read_entity(in["of"]);
                if (const std::string of = entity_of(condition.of); !of.empty())
                    book_.entities_in_conditions.insert(of);
                mention(Meant::component, entity_of(condition.of), in["of"], condition.name);
                in.expect_keys({*key, "of", "is", "value"});
                return with_comparison(in, std::move(condition));
        }
        in.expect_keys({*key});
        return condition;
    }

    static RuleCondition with_comparison(const Element& in, RuleCondition condition) {
        const std::size_t sign = in["is"] ? in["is"].choice(comparison_signs, "a comparison") : 0;
        condition.comparison = comparison_signs.at(sign);
        condition.value = read_value(in["value"].required());
        const std::string text = text_of(condition.value);
        if (sign > 1 && !Payload(text).number())
            in["value"].refuse("only numbers can be ordered, and this is " + ticked(text));
        return condition;
    }

    Book book_;
    std::size_t condition_count_ = 0;  ///< Of the rule that is being read.
    std::map<std::string, std::size_t> namesakes_;
    std::vector<std::string_view> trigger_names_ = names_of(triggers);
    std::vector<std::string_view> action_names_ = names_of(action_types);
};

}  // namespace

std::shared_ptr<const Book> read_book(const DataFile& file, std::vector<Diagnostic>& diagnostics) {
    auto book = Element::read_file(
        file, diagnostics, [&](const Element& root) { return BookReader(file).read(root); });
    return book ? std::make_shared<const Book>(*std::move(book)) : nullptr;
}

}  // namespace lw::rules

std::optional<std::vector<lw::stock::Rule>> lw::stock::read_rules(
    const DataFile& file, std::vector<Diagnostic>& diagnostics) {
    const auto book = rules::read_book(file, diagnostics);
    if (book == nullptr) return std::nullopt;
    std::vector<Rule> written;
    written.reserve(book->rules.size());
    for (const rules::Rule& rule : book->rules) written.push_back(rule.written);
    return written;
}
