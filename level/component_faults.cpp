#include "component_faults.hpp"

#include <fmt/format.h>

#include <levelwire/convert.hpp>
#include <levelwire/geometry.hpp>
#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "numbers.hpp"
#include "suggestion.hpp"

namespace lw::detail {

Report::Entry report_repeated_name(const ComponentPlan& plan, Report& report) {
    return report
        .add(code::repeated_name, plan.name_place,
             fmt::format("there is a component {} already", ticked(spell_name(plan.name))))
        .hint("give each its own name, so that scripts can tell them apart");
}

void report_unknown_type(const ComponentPlan& plan, const std::function<std::string()>& similar,
                         bool is_prefab, Report& report) {
    auto entry =
        report.add(code::unknown_type, plan.type_place, "there is no type " + ticked(plan.type));
    if (is_prefab) {
        entry.hint(
            "that is a prefab, which is placed with `<instance>`, or spawned by `find_prefab`");
    } else if (const std::string meant = entry ? similar() : ""; !meant.empty()) {
        entry.suggest(meant);
    } else {
        entry.hint("the engine defines the types; mere data takes `type=\"meta\"`");
    }
}

void report_miscased_type(const ComponentPlan& plan, Report& report) {
    report
        .add(code::miscased_type, plan.type_place,
             fmt::format("there is no type {}, so another stands in", ticked(plan.type)))
        .suggest(lower_ascii(plan.type));
}

void report_missing_property(const ComponentPlan& plan, std::string_view name, Report& report) {
    report
        .add(code::bad_property, plan.type_place,
             fmt::format("this {} needs the property {}", ticked(plan.type), ticked(name)))
        .hint(fmt::format("add `{}=\"...\"`", name));
}

void report_wrong_type(std::string_view name, std::string_view type, std::string_view text,
                       Where where, Report& report) {
    auto entry = report.add(
        code::bad_property, where,
        fmt::format("{} must be {}, but is {}", ticked(name), with_article(type), in_quotes(text)));
    if (type == Convert<Vector>::name)
        entry.hint("write it like `1,0.5,0`, with a point for decimals");
    if (type == Convert<bool>::name) entry.hint("write `true`, `false`, `1` or `0`");
    if (type == Convert<double>::name) entry.hint(std::string(number_hint(text)));
}

void warn_if_misspelt(const ComponentPlan& plan, const std::string& missing, bool takes_any,
                      const std::function<bool(std::string_view)>& is_declared, Report& report) {
    // Between names as short as `x` and `y`, a slip cannot be told from another name.
    if (missing.size() < 3) return;
    Suggestion suggestion(missing);
    for (const Property& given : plan.properties) {
        if (!is_declared(given.name)) suggestion.consider(given.name);
    }
    if (!suggestion) return;
    // Where any property becomes a channel, `rotation` is no slip for `position`.
    if (takes_any && suggestion.best().front() != missing.front()) return;
    report
        .add(code::misspelt_property, find_named(plan.properties, suggestion.best())->name_place,
             fmt::format("the type {} has no property {}", ticked(plan.type),
                         ticked(suggestion.best())))
        .suggest(missing);
}

void report_port(std::span<const Port> ports, std::string_view instance, std::string_view port,
                 std::optional<Direction> side, Code code, Where where, Report& report) {
    const std::string name = ticked(spell_name(instance));
    const std::string spelt = spell_channel(shortened(port));
    if (const Port* known = find_named(ports, port)) {
        const bool is_input = known->direction == Direction::input;
        report
            .add(code, where,
                 fmt::format("`{}` is an {} of {}", spelt, is_input ? "input" : "output", name))
            .hint(fmt::format(fmt::runtime(is_input ? "from outside it can only be sent to: `::{}`"
                                                    : "from outside it can only be read: `.{}`"),
                              spelt));
        return;
    }
    auto entry = report.add(code, where, fmt::format("{} has no port `{}`", name, spelt));
    if (!entry) return;
    Suggestion suggestion(port);
    for (const Port& known : ports) {
        if (!side || known.direction == side) suggestion.consider(known.name);
    }
    suggestion ? entry.suggest(spell_channel(suggestion.best()))
               : entry.hint("a prefab declares its ports with `<input>` and `<output>`");
}

}  // namespace lw::detail
