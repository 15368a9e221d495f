#include "stand_ins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include <levelwire/spelling.hpp>
#include <levelwire/stock.hpp>

#include "systems.hpp"

namespace lw::cli {

/// Declares an input as a truth, and still lets a stand-in print the payload as it came.
struct AnyTruth {
    Payload payload;
};

}  // namespace lw::cli

template <>
struct lw::Convert<lw::cli::AnyTruth> {
    static constexpr std::string_view name = Convert<bool>::name;
    static std::optional<cli::AnyTruth> read(Payload payload) { return cli::AnyTruth{payload}; }
};

namespace lw::cli {
namespace {

using Shout = std::function<void(std::string_view name, std::string_view text)>;

std::map<std::string_view, std::function<void(Scene&)>> stock_types(
    const Shout& shout, [[maybe_unused]] bool traces_nodes = false) {
    return {{"shouter", [shout](Scene& scene) { stock::define_shouter(scene, shout); }},
            {"relay", stock::define_relay},
            {"memory", stock::define_memory},
            {"timer", stock::define_timer},
#ifdef LEVELWIRE_WITH_MACHINE
            {"machine", [](Scene& scene) { stock::define_machine(scene); }},
#endif
#ifdef LEVELWIRE_WITH_RULES
            {"rules", [](Scene& scene) { stock::define_rules(scene); }},
#endif
#ifdef LEVELWIRE_WITH_DIALOGUE
            {"dialogue", [](Scene& scene) { stock::define_dialogue(scene); }},
#endif
#ifdef LEVELWIRE_WITH_ANGELSCRIPT
            {"visual_script",
             [traces_nodes](Scene& scene) {
                 stock::define_visual_script(scene, {.debug = traces_nodes});
             }},
#endif
            {"group", stock::define_group},
            {"dice", stock::define_dice},
            {"entity", stock::define_entity},
            {"spawner", stock::define_spawner},
            {"sequence", stock::define_sequence},
            {"slice", stock::define_slice},
            {"autosave", stock::define_autosave},
            {"inventory", stock::define_inventory},
            {"toll", stock::define_toll}};
}

/// Calls `use` with a value of the C++ type that reads what the schema's type does. Only the engine
/// can read a type of its own, so that takes any text.
template <class Use>
void with_type(std::string_view type, Use use) {
    if (type == Convert<bool>::name) return use(bool());
    if (type == Convert<std::int64_t>::name) return use(std::int64_t());
    if (type == Convert<double>::name) return use(double());
    if (type == Convert<Component>::name) return use(Component());
    if (type == Convert<Vector>::name) return use(Vector());
    if (type == Convert<Transform>::name) return use(Transform());
    use(std::string());
}

bool is_of_type(const Scene& scene, Payload payload, std::string_view type) {
    bool converts = false;
    with_type(type, [&]<class T>(const T& /*example*/) {
        if constexpr (std::is_same_v<T, Component>) {
            converts = !payload.truth() || scene.find_id(payload);
        } else {
            converts = Convert<T>::read(payload).has_value();
        }
    });
    return converts;
}

std::vector<std::string> component_properties(const TypeSchema& type) {
    std::vector<std::string> names;
    for (const MemberSchema& property : type.properties) {
        if (property.type == Convert<Component>::name) names.push_back(property.name);
    }
    return names;
}

/// Whether a stock type has got that channel since release 0.1.0.
bool is_newer_channel(std::string_view type, std::string_view channel) {
    using Channel = std::pair<std::string_view, std::string_view>;
    constexpr std::array newer{Channel("dialogue", "line"), Channel("group", "leave"),
                               Channel("group", "sender"),  Channel("memory", "spend"),
                               Channel("rules", "cancel"),  Channel("spawner", "spawn_many"),
                               Channel("timer", "pause"),   Channel("timer", "resume")};
    return std::ranges::count(newer, Channel(type, channel)) != 0;
}

const Schema& parsed_stock_schema() {
    static const Schema stock = std::get<Schema>(parse_schema("", stock_schema()));
    return stock;
}

/// An engine may have a `timer` of its own. A stock type has exactly the channels that it has now,
/// or those that it had in the release that wrote the schema.
bool is_stock(const TypeSchema& type) {
    const Schema& stock = parsed_stock_schema();
    const auto found = std::ranges::find(stock.types, type.name, &TypeSchema::name);
    if (found == stock.types.end()) return false;
    const auto has_channels_of = [&](const TypeSchema& known) {
        return std::ranges::equal(known.inputs, type.inputs, {}, &MemberSchema::name,
                                  &MemberSchema::name) &&
               std::ranges::equal(known.outputs, type.outputs, {}, &MemberSchema::name,
                                  &MemberSchema::name);
    };
    TypeSchema released = *found;
    for (std::vector<MemberSchema>* channels : {&released.inputs, &released.outputs}) {
        std::erase_if(*channels, [&](const MemberSchema& channel) {
            return is_newer_channel(type.name, channel.name);
        });
    }
    return has_channels_of(*found) || has_channels_of(released);
}

}  // namespace

StandIns::StandIns(Scene& scene, std::function<void(const std::string&)> print, bool traces_nodes)
    : scene_(scene),
      print_(std::move(print)),
      traces_nodes_(traces_nodes),
      removals_(
          scene.on_destroy([this](Component gone) { former_names_.add(gone, scene_.name(gone)); })),
      checkpoints_(scene.on_checkpoint([this](Payload label) {
          if (print_) print_("checkpoint " + spell(label));
      })) {
    define(TypeSchema{.name = open_type, .any_input = true, .any_event = true});
}

void StandIns::define_stock() {
    for (const auto& named : stock_types({})) define_stock(named.first);
}

void StandIns::define_stock(std::string_view name) {
    const auto shout = [this](std::string_view shouter, std::string_view text) {
        if (print_) print_(fmt::format("{}: {}", shouter, text));
    };
    stock_types(shout, traces_nodes_).at(name)(scene_);
}

void StandIns::define(const Schema& schema) {
    for (const TypeSchema& type : schema.types)
        is_stock(type) ? define_stock(type.name) : define(type);
}

void StandIns::define(const TypeSchema& type) {
    // As the engine's own factory will, it looks up the components that properties name.
    auto defined = scene_.define<Component>(
        type.name, [named = component_properties(type)](const Properties& given) {
            for (const std::string& property : named) std::ignore = given.get<Component>(property);
            return given.self();
        });
    for (const MemberSchema& property : type.properties) {
        with_type(property.type, [&]<class T>(const T& example) {
            property.value ? defined.property<T>(property.name, example)
                           : defined.required_property<T>(property.name);
        });
    }
    for (const MemberSchema& input : type.inputs) {
        if (input.type == Convert<bool>::name) {
            defined.input(input.name, [this, name = input.name](Component self, AnyTruth given) {
                print_delivery(self, name, given.payload);
            });
            continue;
        }
        defined.input(input.name, [this, input](Component self, Payload payload) {
            if (is_of_type(scene_, payload, input.type))
                return print_delivery(self, input.name, payload);
            scene_.warn(fmt::format("the input `{}` of `{}` takes the type {}, but got {}",
                                    spell_channel(input.name), spell(self.id()), input.type,
                                    spell(payload)));
        });
    }
    for (const MemberSchema& output : type.outputs) {
        if (output.is_state) {
            defined.state<std::string>(output.name, output.value);
        } else {
            defined.event(output.name);
        }
    }
    if (type.any_state) defined.any_state(*type.any_state);
    // Only the engine knows which channels its factory adds.
    if (type.any_event || type.adds_channels) defined.any_event();
    if (type.any_input || type.adds_channels) {
        defined.any_input([this](Component self, std::string_view channel, Payload payload) {
            print_delivery(self, channel, payload);
        });
    }
}

void StandIns::print_delivery(Component self, std::string_view channel, Payload payload) const {
    if (!print_) return;
    print_(fmt::format("{}::{} <- {}", spell(self.id()), spell_channel(channel), spell(payload)));
}

std::string StandIns::spell(Payload payload) const {
    const std::string_view name = name_in(payload);
    return name.empty() ? spell_text(payload.text()) : spell_name(name);
}

std::string_view StandIns::name_in(Payload payload) const {
    const Component component = scene_.find_id(payload);
    const std::string_view name = scene_.name(component);
    return name.empty() && !scene_.is_alive(component) ? former_names_.find(component) : name;
}

Schema types_for(const std::optional<Schema>& engines) {
    const Schema& stock = parsed_stock_schema();
    Schema schema = engines.value_or(stock);
    if (!engines) schema.fallback_type = StandIns::open_type;
    for (TypeSchema& type : schema.types) {
        if (!is_stock(type)) continue;
        std::vector<std::string> evaluators = std::move(type.evaluators);
        type = *std::ranges::find(stock.types, type.name, &TypeSchema::name);
        type.evaluators = std::move(evaluators);
        type.is_stock = true;
    }
    if (schema.fallback_type == StandIns::open_type)
        schema.types.push_back({.name = StandIns::open_type, .any_input = true, .any_event = true});
    std::ranges::sort(schema.types, {}, &TypeSchema::name);
    return schema;
}

std::string stock_schema() {
    Scene scene;
    for (const auto& named : stock_types({})) named.second(scene);
    return scene.schema();
}

}  // namespace lw::cli
