// What the stock types do with their payloads, which no schema says.

#include <levelwire/payload.hpp>

#include "analysis.hpp"

namespace lw::detail::analysis {
namespace {

/// A first value such as 0 or 100 is taken for a count, since that is what play makes of it.
Sort first_value(const Part& part, std::string_view name, Analysis& all) {
    const Property* given = part.property(name);
    if (given == nullptr) return part.is_vague() ? Sort() : all.sorts.of_literal({"", {}, false});
    if (given->form == Property::Form::whole_name) return {};
    Sort first = all.sorts.of_literal({given->text, given->text_place, false});
    first.is_counted = first.type == Sort::Type::number;
    return first;
}

void pass_on(Part& part, std::string_view input, std::string_view output) {
    part.add(Direction::output, output).fed_by.push_back(&part.add(Direction::input, input));
}

void echo(Part& part, std::string_view input, std::string_view output) {
    part.add(Direction::output, output).echoes.push_back(&part.add(Direction::input, input));
}

void describe_memory(Part& memory, Analysis& all) {
    memory.add(Direction::output, "value").first = first_value(memory, "value", all);
    for (const char* input : {"set", "add", "spend", "append"}) pass_on(memory, input, "value");
    for (const char* input : {"add", "spend"})
        memory.add(Direction::input, input).gives = Sort::of_type("number", Sort::Timing::state);
    memory.add(Direction::input, "append").gives = Sort();
}

void describe_entity(Part& entity, Analysis& all) {
    entity.has_any_input = entity.has_any_output = false;
    const bool is_vague = entity.is_vague();
    for (const Property& property : entity.placed->plan->properties) {
        const bool has_value =
            property.flaw != Property::Flaw::no_value && property.name != "transform";
        if (!has_value || find_named(entity.type->outputs, property.name) != nullptr) continue;
        Sort first;
        if (!is_vague && property.form != Property::Form::whole_name) {
            first = all.sorts.of_literal({property.text, property.text_place, false});
            first.is_counted = first.type == Sort::Type::number;
        }
        entity.add_store(property.name, first);
    }
}

void describe_inventory(Part& inventory) {
    for (const Property& property : inventory.placed->plan->properties) {
        if (property.text.empty() || !Payload(std::string_view(property.text)).number()) continue;
        for (const Direction direction : {Direction::input, Direction::output})
            inventory.find(direction, property.name)->is_made_up = false;
    }
}

}  // namespace

void describe_stock(Part& part, Analysis& all) {
    if (part.is("memory")) return describe_memory(part, all);
    if (part.is("entity")) return describe_entity(part, all);
    if (part.is("inventory")) return describe_inventory(part);
    if (part.is("dice")) return echo(part, "roll", "result");
    if (part.is("relay")) {
        pass_on(part, "in", "out");
        return echo(part, "in", "out");
    }
    if (part.is("toll")) {
        const Property* property = part.property("property");
        if (property != nullptr && !part.mentions.empty() && part.property("part") == nullptr)
            part.mentions.front().channel = property->text;
        pass_on(part, "ask", "paid");
        return pass_on(part, "ask", "refused");
    }
    if (part.is("spawner")) {
        if (const Property* prefab = part.property("prefab");
            prefab != nullptr && !prefab->text.empty())
            part.mentions.push_back({Mention::Kind::prefab, prefab->text, prefab->text_place});
        return echo(part, "spawn", "last_spawned");
    }
    if (part.is("sequence")) part.has_any_output = true;
    if (all.in.describe && !part.is_vague()) all.in.describe(part, all);
}

}  // namespace lw::detail::analysis
