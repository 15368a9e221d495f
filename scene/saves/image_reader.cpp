#include <fmt/format.h>

#include <sstream>

#include <charconv>

#include "envelope.hpp"
#include "id.hpp"
#include "image_json.hpp"
#include "json_holder.hpp"
#include "kept_level.hpp"

namespace lw::detail {
namespace {

class ImageReader {
public:
    ImageReader(const BuildParts& parts, const std::string& folder)
        : in_(parts), limits_(parts.options.limits), folder_(folder) {}

    Image read(const SaveJson& in) {
        // Far enough from the end that counting on never wraps.
        constexpr std::uint64_t most = INT64_MAX - 1;
        Image image{hex(in.at("seed")),
                    count(in.at("serial"), most),
                    count(in.at("nameless"), most),
                    Nanoseconds(count(in.at("time"), most)),
                    {}};
        for (const SaveJson& unit : array(in.at("units")))
            image.units.push_back(read_unit(unit, image));
        image.carry = in.value("carry", 0.0);
        require(image.carry >= -0.5 && image.carry < 0.5, "its time is out of range");
        for (const SaveJson& saved : list(in, "posts")) {
            const SavedPost& post = image.posts.emplace_back(
                SavedPost{value(saved.at(0)), text(saved.at(1)), payload(saved.at(2))});
            require(post.component.is_id() && !post.payload.is_blank(),
                    "a posted event is incomplete");
        }
        for (const SaveJson& loan : list(in, "loans")) {
            image.loans.push_back(
                {level_path(loan.at(0)), text(loan.at(1)), level_path(loan.at(2))});
        }
        return image;
    }

    StreamedOut read_streamed_out(const SaveJson& in) {
        // The limits are of what is in the scene at one time.
        components_ = delays_ = 0;
        Image image = read(in);
        require(!image.units.empty() && image.units.front().kind == Unit::Kind::level &&
                    !image.units.front().source.is_anonymous(),
                "what is streamed out is no level");
        for (const Unit& unit : std::span(image.units).subspan(1))
            require(unit.home == 0, "a level that is streamed out holds what is not its own");
        StreamedOut level{std::make_shared<KeptLevel>(std::move(image), in.value("reset", false),
                                                      in_.runtime.texts),
                          {}};
        for (const SaveJson& key : list(in, "told")) level.ties.told.push_back(hex(key));
        for (const SaveJson& key : list(in, "heard")) level.ties.heard.push_back(hex(key));
        return level;
    }

    Image read_whole(const SaveJson& in) {
        Image image = read(in);
        for (const SaveJson& level : list(in, "streamed_out"))
            image.streamed_out.push_back(read_streamed_out(level));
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

    static const SaveJson::array_t& array(const SaveJson& in) {
        return in.get_ref<const SaveJson::array_t&>();
    }

    static std::span<const SaveJson> list(const SaveJson& object, const char* name) {
        return object.contains(name) ? std::span(array(object[name])) : std::span<const SaveJson>();
    }

    static std::uint64_t count(const SaveJson& in, std::uint64_t most = INT64_MAX) {
        require(in.is_number_unsigned() && in.get<std::uint64_t>() <= most,
                "a count is out of range");
        return in.get<std::uint64_t>();
    }

    static std::uint64_t hex(const SaveJson& in) {
        const auto& digits = in.get_ref<const std::string&>();
        std::uint64_t number = 0;
        const char* const end = digits.data() + digits.size();
        require(digits.size() == 16 && std::from_chars(digits.data(), end, number, 16).ptr == end,
                "a hash is not 16 hex digits");
        return number;
    }

    static std::size_t choice(const SaveJson& in, std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, in.get_ref<const std::string&>());
        require(found != names.end(), "it has a kind that there is not");
        return found - names.begin();
    }

    static std::string text(const SaveJson& in) {
        if (!in.is_object()) return in.get<std::string>();
        std::string bytes;
        for (const SaveJson& byte : array(in.at("bytes")))
            bytes += static_cast<char>(count(byte, UINT8_MAX));
        return bytes;
    }

    static Countdown countdown(const SaveJson& in) {
        return {Nanoseconds(count(in.at(0))), count(in.at(1))};
    }

    Value value(const SaveJson& in) {
        if (in.is_null()) return {};
        return in_.runtime.texts.keep(std::string_view(text(in)));
    }

    Value payload(const SaveJson& in) {
        Value read = value(in);
        if (read.is_text()) {
            require_within(in_.runtime.texts.text(read.symbol()).size(), limits_.payload_bytes,
                           "more bytes in a payload", "payload_bytes");
        }
        return read;
    }

    SavedComponent read_component(const SaveJson& in) {
        SavedComponent saved{text(in.at("name")), text(in.at("type")), hex(in.at("made_from"))};
        if (in.contains("id")) saved.id = hex(in["id"]);
        if (!saved.is_gone())
            require_within(++components_, limits_.components, "more components", "components");
        if (in.contains("like")) saved.likeness = {hex(in["like"].at(0)), hex(in["like"].at(1))};
        if (in.contains("alarm")) saved.alarm = countdown(in["alarm"]);
        for (const SaveJson& state : list(in, "states")) {
            saved.states.push_back({text(state.at(0)), payload(state.at(1)), payload(state.at(2)),
                                    state.size() > 3 && state[3].get<bool>()});
            SavedState& read = saved.states.back();
            read.is_played = state.size() > 4 ? state[4].get<bool>() : read.value != read.first;
            require(!read.name.empty(), "a state has no name");
        }
        for (const SaveJson& listeners : list(in, "listeners")) {
            saved.listeners.push_back({text(listeners.at(0)), {}});
            for (const SaveJson& id : array(listeners.at(1)))
                saved.listeners.back().ids.push_back(hex(id));
        }
        for (const SaveJson& field : list(in, "data")) {
            saved.fields.entries.emplace_back(text(field.at(0)), value(field.at(1)));
            require(!field[1].is_null(), "a component's data is blank");
        }
        require(
            std::ranges::is_sorted(saved.fields.entries, {}, &std::pair<std::string, Value>::first),
            "a component's data is out of order");
        return saved;
    }

    StatementState read_statement(const SaveJson& in) {
        StatementState state{hex(in.at(0)), hex(in.at(1)), {}, text(in.at(2))};
        require(state.links.find_first_not_of("-lcsat") == std::string::npos,
                "a link has an unknown letter");
        for (const SaveJson& held : array(in.at(3))) state.values.push_back(payload(held));
        for (const SaveJson& delay : array(in.at(4))) {
            require_within(++delays_, limits_.pending_delays, "more delays", "pending_delays");
            const auto term = static_cast<std::size_t>(count(delay.at(2), PTRDIFF_MAX));
            state.delays.push_back({term, countdown(delay), payload(delay.at(3)),
                                    count(delay.at(delay.size() > 4 ? 4 : 1)) + 1});
        }
        if (in.size() <= 5) return state;
        state.outline = {hex(in[5].at(0)), hex(in[5].at(1))};
        for (const SaveJson& memory : array(in[5].at(2))) {
            const std::uint64_t term = count(memory.at(0), UINT32_MAX);
            require(term < state.values.size(), "a memory is out of range");
            state.outline.memories.push_back({static_cast<std::uint32_t>(term), hex(memory.at(1)),
                                              hex(memory.at(2)), hex(memory.at(3)),
                                              count(memory.at(4), 1) != 0});
        }
        return state;
    }

    [[nodiscard]] std::string level_path(const SaveJson& in) const {
        const bool is_on_disk = in.contains("file");
        return normal_path(utf8_of(path_of(is_on_disk ? folder_ : in_.options.root) /
                                   path_of(text(in.at(is_on_disk ? "file" : "name")))));
    }

    Unit read_unit(const SaveJson& in, const Image& so_far) {
        Unit unit{static_cast<Unit::Kind>(choice(in.at("kind"), unit_kinds))};
        for (const SaveJson& saved : list(in, "components"))
            unit.components.push_back(read_component(saved));
        for (const SaveJson& saved : list(in, "statements"))
            unit.statements.push_back(read_statement(saved));
        if (unit.kind == Unit::Kind::level) {
            unit.source.path = level_path(in.at("level"));
            unit.source.is_on_disk = in["level"].contains("file");
            if (!unit.source.is_anonymous()) return unit;
            Report unheard;
            unit.source.file = in_.files.adopt(unit.source.path, text(in.at("script")), unheard);
            require(unit.source.file != nullptr, "a script is no text");
            return unit;
        }

        require(!unit.components.empty() && !unit.components.front().is_gone(),
                "a spawn has no component");
        unit.plan = {text(in.at("type")), unit.components.front().name};
        for (const SaveJson& property : list(in, "properties")) {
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
        if (in.contains("maker")) unit.maker = hex(in["maker"]);
        if (!in.contains("home")) return unit;
        const std::size_t home = unit.home.emplace(count(in["home"]));
        require(home < so_far.units.size() && so_far.units[home].kind == Unit::Kind::level,
                "an instance belongs to no level");
        return unit;
    }

    const BuildParts& in_;
    const Limits& limits_;
    const std::string& folder_;
    std::size_t components_ = 0;
    std::size_t delays_ = 0;
};

}  // namespace

Image read_image(std::string_view body, const BuildParts& parts, const std::string& folder) {
    try {
        // Unlike `parse`, this leaves what it has read so far to the holder.
        JsonHolder holder;
        std::istringstream stream{std::string(body)};
        if (char more = 0; stream >> holder.json >> more)
            throw BadSave{"this save is damaged: something follows its body"};
        return ImageReader(parts, folder).read_whole(holder.json);
    } catch (const SaveJson::exception& fault) {
        throw BadSave{"this save is damaged: " + shortened(fault.what(), 200)};
    }
}

}  // namespace lw::detail
