#include "growth.hpp"

#include <fmt/format.h>

#include <levelwire/spelling.hpp>

namespace lw::detail::explore {
namespace {

constexpr std::size_t ways_tried = 6;
constexpr std::size_t samples_a_way = 24;
/// With fewer payloads, a value is only a switch.
constexpr std::size_t fewest_payloads = 4;
constexpr std::size_t most_named = 8;

/// A script's values mostly follow from those of components, so they are named only if none of
/// those grows.
enum class Tier { component, script };

using Sample = std::map<std::pair<Tier, std::string>, std::string>;

Sample sample_of(const Game& game, Player& player) {
    SceneCore& scene = player.scene;
    const Components& components = scene.runtime.components;
    const World& world = scene.runtime.world;
    Sample sample;
    const auto add = [&](Tier tier, const std::string& name, Value value) {
        if (value.is_blank() || value.is_id() || Target::is_in(value)) return;
        const std::string text = scene.runtime.texts.string(value);
        sample[{tier, name}] = value.is_numeric() && value.is_true() ? text : spell_text(text);
    };
    const auto name_of = [&](ComponentIndex component) {
        return spell_name(name_in_steps(components, component));
    };
    const auto add_state = [&](OutputIndex output) {
        add(Tier::component,
            name_of(components.owner(output)) + "." + spell_channel(components.output_name(output)),
            world.outputs[output].last);
    };
    const Plan& plan = player.fingerprints.plan();
    std::ranges::for_each(plan.states, add_state);
    for (const Plan::Count& count : plan.counts) add_state(count.output);
    SavedFields fields{.entries = {}, .is_for_search = true};
    for (const ComponentIndex component : plan.with_fields) {
        scene.runtime.dispatcher.silently(
            [&] { save_fields(scene.save_parts, component, fields); });
        std::map<std::string, std::vector<Value>> lists;
        for (const auto& [name, value] : fields.entries) lists[name].push_back(value);
        for (const auto& [name, list] : lists) {
            if (list.size() == 1)
                add(Tier::component, ticked(name) + " of " + name_of(component), list.front());
        }
        add(Tier::component, "the number of things that " + name_of(component) + " keeps",
            Value::finite(static_cast<double>(fields.entries.size())));
    }
    for (const CellIndex cell : plan.cells) {
        const Where where = scene.runtime.scripts.at(cell).place();
        add(Tier::script,
            fmt::format("a value in {}:{}", where.file->name(),
                        where.file->line_of(where.span.begin)),
            world.cells[cell]);
    }
    for (std::size_t at = 0; at < game.watches.size(); ++at) {
        add(Tier::script, channel_as_written(game.watches[at].subject),
            player.conditions.last_payloads()[at]);
    }
    if (player.survey.matters({Item::Kind::spawn_numbers})) {
        add(Tier::component, "the number in a spawn's name, which the level or a move depends on",
            Value::finite(static_cast<double>(world.counters.nameless_instances)));
    }
    add(Tier::component, "the number of components", Value::finite(world.counters.components));
    add(Tier::component, "the number of delays that are pending",
        Value::finite(static_cast<double>(scene.runtime.clock.pending_delays())));
    if (const auto later = player.fingerprints.next_due().later) {
        add(Tier::script, "the time until the next timer or delay",
            Value::finite(to_seconds(*later)));
    }
    return sample;
}

struct Course {
    Tier tier;
    Growth growth;
    std::size_t payloads;
};

std::vector<Course> courses_on(const std::vector<StateIndex>& way, const Game& game,
                               Worker& worker) {
    std::map<Sample::key_type, std::vector<std::string>> series;
    const std::size_t samples = std::min(way.size(), samples_a_way);
    for (std::size_t at = 0; at < samples; ++at) {
        worker.go_to(way[samples == 1 ? 0 : at * (way.size() - 1) / (samples - 1)]);
        for (auto& [name, payload] : sample_of(game, worker.player))
            series[name].push_back(std::move(payload));
    }
    std::vector<Course> courses;
    courses.reserve(series.size());
    for (const auto& [name, payloads] : series) {
        courses.push_back(
            {name.first,
             {name.second, shortened(payloads.front(), 24), shortened(payloads.back(), 24)},
             std::set(payloads.begin(), payloads.end()).size()});
    }
    return courses;
}

}  // namespace

std::vector<Growth> find_growth(const Game& game, const Graph& graph, StateIndex first_deep,
                                Worker& worker) {
    std::set<StateIndex> ends;
    for (std::size_t at = 0; at < ways_tried; ++at) {
        ends.insert(first_deep +
                    static_cast<StateIndex>(at * (graph.states.size() - 1 - first_deep) /
                                            (ways_tried - 1)));
    }
    std::vector<Course> courses;
    for (const StateIndex end : ends)
        std::ranges::move(courses_on(graph.way_to(end), game, worker), std::back_inserter(courses));

    std::size_t most = 0;
    for (const Course& course : courses) most = std::max(most, course.payloads);
    std::erase_if(courses, [&](const Course& course) {
        return course.payloads < std::max(fewest_payloads, most / 2);
    });
    std::ranges::stable_sort(courses, {}, [&](const Course& course) {
        return std::pair(course.tier, most - course.payloads);
    });
    std::vector<Growth> growing;
    for (const Course& course : courses) {
        if (course.tier == courses.front().tier && growing.size() < most_named &&
            std::ranges::count(growing, course.growth.value, &Growth::value) == 0)
            growing.push_back(course.growth);
    }
    return growing;
}

}  // namespace lw::detail::explore
