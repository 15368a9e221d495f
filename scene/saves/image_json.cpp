#include "image_json.hpp"

#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "characters.hpp"
#include "envelope.hpp"
#include "id.hpp"

namespace lw::detail {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 4> unit_kinds{"level", "instance", "component", "attached"};
constexpr std::array<std::string_view, 5> property_forms{"text", "coordinates", "truth",
                                                         "component", "implied"};

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const Character next = first_character(text);
        if (!next.valid) return false;
        text.remove_prefix(next.size);
    }
    return true;
}

class ImageWriter {
public:
    ImageWriter(const SceneCore& scene, const std::string& folder)
        : scene_(scene), folder_(folder) {}

    Json write(const Image& image) {
        Json units = Json::array();
        for (const Unit& unit : image.units) {
            if (!unit.source.is_on_disk) in_memory_.insert(unit.source.path);
        }
        for (const Unit& unit : image.units) units.push_back(write(unit));
        return {{"seed", hex(image.seed)},
                {"serial", image.serial},
                {"nameless", image.nameless_instances},
                {"time", image.time.count()},
                {"units", std::move(units)}};
    }

private:
    static Json hex(std::uint64_t number) { return fmt::format("{:016x}", number); }

    /// A payload may be any bytes, which a JSON string may not.
    static Json text(std::string_view bytes) {
        if (is_utf8(bytes)) return bytes;
        return {{"bytes", std::vector<std::uint8_t>(bytes.begin(), bytes.end())}};
    }

    static Json write(const Value& value) { return value.is_blank() ? Json() : text(value.text()); }

    static Json list(const auto& items, auto write_one) {
        Json all = Json::array();
        for (const auto& item : items) all.push_back(write_one(item));
        return all;
    }

    static void add_list(Json& object, const char* name, const auto& items, auto write_one) {
        if (!items.empty()) object[name] = list(items, write_one);
    }

    static Json write(const SavedComponent& saved) {
        Json out{{"name", text(saved.name)},
                 {"type", text(saved.type)},
                 {"made_from", hex(saved.fingerprint)}};
        if (!saved.is_gone()) out["id"] = hex(saved.id);
        if (saved.alarm) out["alarm"] = {saved.alarm->remaining.count(), saved.alarm->order};
        add_list(out, "states", saved.states, [](const SavedState& state) {
            return Json::array({text(state.name), write(state.value), write(state.first)});
        });
        add_list(out, "data", saved.fields.entries, [](const auto& field) {
            return Json::array({text(field.first), write(field.second)});
        });
        return out;
    }

    static Json write(const StatementState& state) {
        return Json::array({hex(state.key), hex(state.lineage), state.links,
                            list(state.values, [](const Value& value) { return write(value); }),
                            list(state.delays, [](const StatementState::Delay& delay) {
                                return Json::array({delay.countdown.remaining.count(),
                                                    delay.countdown.order, delay.term,
                                                    write(delay.payload)});
                            })});
    }

    [[nodiscard]] Json level(const std::string& path) const {
        const bool is_on_disk = !in_memory_.contains(path);
        const auto start = path_of(normal_path(is_on_disk ? folder_ : scene_.options.root));
        return {{is_on_disk ? "file" : "name",
                 text(utf8_of(path_of(path).lexically_proximate(start)))}};
    }

    [[nodiscard]] Json write(const Unit& unit) const {
        Json out{{"kind", unit_kinds.at(static_cast<std::size_t>(unit.kind))}};
        if (unit.kind == Unit::Kind::level) {
            out["level"] = level(unit.source.path);
            if (unit.source.is_anonymous()) out["script"] = text(unit.source.file->text());
        } else {
            out["type"] = text(unit.plan.type);
            add_list(out, "properties", unit.plan.properties, [](const Property& property) {
                return Json::array({text(property.name), text(property.text),
                                    property_forms.at(static_cast<std::size_t>(property.form))});
            });
        }
        if (unit.kind == Unit::Kind::instance) {
            out["prefab"] = text(unit.prefab);
            out["level"] = level(unit.prefab_level);
        }
        if (unit.home) out["home"] = *unit.home;
        add_list(out, "components", unit.components,
                 [](const auto& saved) { return write(saved); });
        add_list(out, "statements", unit.statements,
                 [](const auto& saved) { return write(saved); });
        return out;
    }

    const SceneCore& scene_;
    const std::string& folder_;
    std::set<std::string> in_memory_;
};

class ImageReader {
public:
    ImageReader(SceneCore& scene, const std::string& folder)
        : scene_(scene), limits_(scene.options.limits), folder_(folder) {}

    Image read(const Json& in) {
        // Far enough from the end that counting on never wraps.
        constexpr std::uint64_t most = INT64_MAX - 1;
        Image image{hex(in.at("seed")),
                    count(in.at("serial"), most),
                    count(in.at("nameless"), most),
                    Nanoseconds(count(in.at("time"), most)),
                    {}};
        for (const Json& unit : array(in.at("units")))
            image.units.push_back(read_unit(unit, image));
        return image;
    }

private:
    static void require(bool is_so, std::string_view otherwise) {
        if (!is_so) throw BadSave{fmt::format("this save is damaged: {}", otherwise)};
    }

    static void require_within(std::size_t amount, std::size_t limit, std::string_view what,
                               std::string_view name) {
        if (amount <= limit) return;
        throw BadSave{fmt::format("this save has {} than the limit of {}", what, grouped(limit)),
                      limit_hint("restore it in the game that made it", name)};
    }

    static const Json::array_t& array(const Json& in) { return in.get_ref<const Json::array_t&>(); }

    static std::span<const Json> list(const Json& object, const char* name) {
        return object.contains(name) ? std::span(array(object[name])) : std::span<const Json>();
    }

    static std::uint64_t count(const Json& in, std::uint64_t most = INT64_MAX) {
        require(in.is_number_unsigned() && in.get<std::uint64_t>() <= most,
                "a count is out of range");
        return in.get<std::uint64_t>();
    }

    static std::uint64_t hex(const Json& in) {
        const auto& digits = in.get_ref<const std::string&>();
        std::uint64_t number = 0;
        const char* const end = digits.data() + digits.size();
        require(digits.size() == 16 && std::from_chars(digits.data(), end, number, 16).ptr == end,
                "a hash is not 16 hex digits");
        return number;
    }

    static std::size_t choice(const Json& in, std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, in.get_ref<const std::string&>());
        require(found != names.end(), "it has a kind that there is not");
        return found - names.begin();
    }

    static std::string text(const Json& in) {
        if (!in.is_object()) return in.get<std::string>();
        std::string bytes;
        for (const Json& byte : array(in.at("bytes")))
            bytes += static_cast<char>(count(byte, UINT8_MAX));
        return bytes;
    }

    static Countdown countdown(const Json& in) {
        return {Nanoseconds(count(in.at(0))), count(in.at(1))};
    }

    Value value(const Json& in) {
        if (in.is_null()) return {};
        const std::string bytes = text(in);
        // The size of an ID hints at a slot, and may be any but 0.
        if (const auto id = id_of(Tagged::of_text(bytes)))
            return Value::share({Tagged::Kind::id, *id, 1});
        return Value::constant(bytes, scene_.texts);
    }

    Value payload(const Json& in) {
        Value read = value(in);
        if (read.tagged().is_text()) {
            require_within(read.tagged().size(), limits_.payload_bytes, "more bytes in a payload",
                           "payload_bytes");
        }
        return read;
    }

    SavedComponent read_component(const Json& in) {
        SavedComponent saved{text(in.at("name")), text(in.at("type")), hex(in.at("made_from"))};
        if (in.contains("id")) saved.id = hex(in["id"]);
        if (!saved.is_gone())
            require_within(++components_, limits_.components, "more components", "components");
        if (in.contains("alarm")) saved.alarm = countdown(in["alarm"]);
        for (const Json& state : list(in, "states")) {
            saved.states.push_back({text(state.at(0)), payload(state.at(1)), payload(state.at(2))});
            require(!saved.states.back().name.empty(), "a state has no name");
        }
        for (const Json& field : list(in, "data")) {
            saved.fields.entries.emplace_back(text(field.at(0)), value(field.at(1)));
            require(!field[1].is_null(), "a component's data is blank");
        }
        require(
            std::ranges::is_sorted(saved.fields.entries, {}, &std::pair<std::string, Value>::first),
            "a component's data is out of order");
        return saved;
    }

    StatementState read_statement(const Json& in) {
        StatementState state{hex(in.at(0)), hex(in.at(1)), {}, text(in.at(2))};
        require(state.links.find_first_not_of("-lcs") == std::string::npos,
                "a link has an unknown letter");
        for (const Json& held : array(in.at(3))) state.values.push_back(payload(held));
        for (const Json& delay : array(in.at(4))) {
            require_within(++delays_, limits_.pending_delays, "more delays", "pending_delays");
            state.delays.push_back({count(delay.at(2)), countdown(delay), payload(delay.at(3))});
        }
        return state;
    }

    [[nodiscard]] std::string level_path(const Json& in) const {
        const bool is_on_disk = in.contains("file");
        return normal_path(utf8_of(path_of(is_on_disk ? folder_ : scene_.options.root) /
                                   path_of(text(in.at(is_on_disk ? "file" : "name")))));
    }

    Unit read_unit(const Json& in, const Image& so_far) {
        Unit unit{static_cast<Unit::Kind>(choice(in.at("kind"), unit_kinds))};
        for (const Json& saved : list(in, "components"))
            unit.components.push_back(read_component(saved));
        for (const Json& saved : list(in, "statements"))
            unit.statements.push_back(read_statement(saved));
        if (unit.kind == Unit::Kind::level) {
            unit.source.path = level_path(in.at("level"));
            unit.source.is_on_disk = in["level"].contains("file");
            if (!unit.source.is_anonymous()) return unit;
            Report unheard;
            unit.source.file = scene_.files.adopt(unit.source.path, text(in.at("script")), unheard);
            require(unit.source.file != nullptr, "a script is no text");
            return unit;
        }

        require(!unit.components.empty() && !unit.components.front().is_gone(),
                "a spawn has no component");
        unit.plan = {text(in.at("type")), unit.components.front().name};
        for (const Json& property : list(in, "properties")) {
            unit.plan.properties.push_back(
                {.name = text(property.at(0)),
                 .text = text(property.at(1)),
                 .form = static_cast<Property::Form>(choice(property.at(2), property_forms))});
        }
        require((unit.kind == Unit::Kind::instance) == (unit.plan.type == ComponentPlan::instance),
                "a spawn is of the wrong kind");
        if (unit.kind != Unit::Kind::instance) return unit;
        unit.prefab = text(in.at("prefab"));
        unit.prefab_level = level_path(in.at("level"));
        if (!in.contains("home")) return unit;
        const std::size_t home = unit.home.emplace(count(in["home"]));
        require(home < so_far.units.size() && so_far.units[home].kind == Unit::Kind::level,
                "an instance belongs to no level");
        return unit;
    }

    SceneCore& scene_;
    const Limits& limits_;
    const std::string& folder_;
    std::size_t components_ = 0;
    std::size_t delays_ = 0;
};

}  // namespace

std::string write_image(const Image& image, const SceneCore& scene, const std::string& folder) {
    return ImageWriter(scene, folder).write(image).dump();
}

Image read_image(std::string_view body, SceneCore& scene, const std::string& folder) {
    try {
        return ImageReader(scene, folder).read(Json::parse(body));
    } catch (const Json::exception& fault) {
        throw BadSave{"this save is damaged: " + shortened(fault.what(), 200)};
    }
}

}  // namespace lw::detail
