#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "kept_level.hpp"
#include "loans.hpp"

namespace lw::detail {
namespace {

class Capture {
public:
    explicit Capture(const SaveParts& in) : in_(in), world_(in.world), components_(in.components) {}

    std::optional<Image> take() {
        prepare();
        const Counters& counters = world_.counters;
        Image image{counters.seed,
                    counters.serial,
                    counters.nameless_instances,
                    Nanoseconds(counters.now),
                    {},
                    counters.carry};
        capture_posts(in_, image.posts);
        image.loans = find_loans(in_);
        image.streamed_out = list_streamed_out(in_.build.library);
        UnitsByAge::for_each(world_.units, counters.units, [&](UnitIndex unit) {
            if (is_whole_ && !world_.units[unit].is_removed) add_unit(unit, image);
        });
        return is_whole_ ? std::optional(std::move(image)) : std::nullopt;
    }

    std::optional<Image> take_level(LevelId level, OutsideTies& ties) {
        prepare();
        ties_ = &ties;
        Image image{.time = Nanoseconds(world_.counters.now), .units = {}};
        const std::vector<UnitIndex> units = in_.build.lifecycle.units_of(level);
        image.loans = find_loans_to(in_, units);
        for (const UnitIndex unit : units) {
            if (is_whole_) add_unit(unit, image);
        }
        return is_whole_ ? std::optional(std::move(image)) : std::nullopt;
    }

private:
    void prepare() {
        std::vector<Pending> all;
        in_.runtime.clock.list_pending(all);
        for (const Pending& pending : all) {
            if (pending.due.alarm_of != 0) {
                alarms_.emplace(pending.due.alarm_of, pending.countdown);
            } else {
                delays_[world_.script_of(pending.due.delay)].push_back(pending);
            }
        }
        in_.group_patterns.number_memberships();
    }

    void add_unit(UnitIndex index, Image& image) {
        const UnitRow row = world_.units[index];
        const Source& source = in_.build.library.source(row.source);
        Unit& unit = image.units.emplace_back(Unit{row.kind});
        if (row.kind == Unit::Kind::level) {
            unit.source = source.files;
            unit.key = row.home;
            level_numbers_[row.home] = image.units.size() - 1;
        } else {
            describe_spawned(index, source, unit);
        }
        for (ComponentIndex next = row.components; next != 0 && is_whole_;
             next = components_.row(next).next_in_unit) {
            const ComponentIndex instance = components_.row(next).instance;
            // An instance that has gone stands for its parts.
            if (instance == 0 || components_.row(instance).exists())
                unit.components.push_back(save_component(next));
        }
        in_.runtime.scripts.for_each_in(index,
                                        [&](ScriptIndex script) { add_script(script, unit); });
    }

    void describe_spawned(UnitIndex index, const Source& source, Unit& unit) {
        const UnitRow& row = world_.units[index];
        in_.plans.write_arguments(index, unit.plan);
        // The file may not last as long.
        unit.plan.type_place = unit.plan.name_place = {};
        for (Property& property : unit.plan.properties)
            property.name_place = property.text_place = {};
        if (unit.is_attached_nameless()) unit.attached_id = components_.row(row.components).id;
        if (source.definition == nullptr) return;
        unit.prefab = source.definition->name;
        unit.prefab_level = source.definition->set->level_path();
        unit.definition = source.definition;
        unit.maker = components_.row(row.maker).id;
        if (level_numbers_.contains(row.home)) unit.home = level_numbers_[row.home];
    }

    SavedComponent save_component(ComponentIndex component) {
        const ComponentRow& row = components_.row(component);
        SavedComponent saved{std::string(components_.name(component)),
                             std::string(components_.written_type(component)), row.fingerprint};
        saved.likeness = likeness_of(component, saved);
        if (!row.exists()) return saved;
        saved.id = row.id;
        const auto add_listeners = [&](std::string_view output, Subscriptions::List list) {
            auto ids = in_.runtime.subscriptions.listeners(list);
            if (!ids.empty()) saved.listeners.push_back({std::string(output), std::move(ids)});
        };
        add_listeners("", {Subscription::Kind::events, component});
        for (const OutputIndex output : components_.outputs_in_order(component)) {
            const OutputDetails& details = world_.output_details[output];
            const std::string_view name = components_.output_name(output);
            if (world_.outputs[output].is_state() && !components_.is_untouched(output)) {
                saved.states.push_back({std::string(name), world_.outputs[output].last,
                                        details.first, details.must_resend,
                                        world_.outputs[output].is_played()});
            }
            add_listeners(name, {Subscription::Kind::output, output});
        }
        if (const auto alarm = alarms_.find(component); alarm != alarms_.end())
            saved.alarm = alarm->second;
        is_whole_ = save_fields(in_, component, saved.fields);
        return saved;
    }

    /// Only what is written in a file can be moved by an edit.
    Expansion::Likeness likeness_of(ComponentIndex component, const SavedComponent& saved) {
        const ComponentRow& row = components_.row(component);
        const bool may_be_nameless =
            saved.name.empty() ||
            (saved.type == ComponentPlan::instance && saved.name.find('#') != std::string::npos);
        if (!may_be_nameless || (row.instance == 0 && row.plan == 0)) return {};
        expansion_.clear();
        return expansion_.likeness_of(in_.plans.write_out(component, expansion_));
    }

    void add_script(ScriptIndex script, Unit& unit) {
        const NodeRef first = in_.runtime.scripts.at(script, 0);
        std::vector<std::uint64_t> keys = first.program->statement_keys;
        if (const ComponentIndex instance = first.row().instance) {
            expansion_.clear();
            const InstanceScope* scope =
                expansion_.scope_of(in_.plans.write_out(instance, expansion_));
            const auto written = std::ranges::find(
                scope->prefab->contents.scripts, first.program,
                [](const Contents::Script& own) { return own.compiled->program.get(); });
            keys = statement_keys(*written->compiled, scope);
        }
        std::vector<StatementState> statements = capture_statements(
            first, keys, delays_[script], in_.build.options.limits.payload_bytes);
        const auto is_inside = [&](ComponentIndex component) {
            const ComponentRow& other = components_.row(component);
            return other.exists() &&
                   world_.units[other.unit].home == world_.units[first.row().unit].home;
        };
        if (ties_ != nullptr) cut_outside_links(first, statements, is_inside, *ties_);
        std::ranges::move(statements, std::back_inserter(unit.statements));
    }

    const SaveParts& in_;
    const World& world_;
    const Components& components_;
    bool is_whole_ = true;
    OutsideTies* ties_ = nullptr;  ///< Null unless one level is captured.
    Expansion expansion_;
    std::unordered_map<LevelId, std::size_t> level_numbers_;
    std::unordered_map<ComponentIndex, Countdown> alarms_;
    std::unordered_map<ScriptIndex, std::vector<Pending>> delays_;
};

}  // namespace

std::optional<Image> capture(const SaveParts& in) {
    std::optional<Image> image;
    in.dispatcher.silently([&] { image = Capture(in).take(); });
    return image;
}

std::optional<Image> capture_level(const SaveParts& in, LevelId level, OutsideTies& ties) {
    std::optional<Image> image;
    in.dispatcher.silently([&] { image = Capture(in).take_level(level, ties); });
    return image;
}

}  // namespace lw::detail
