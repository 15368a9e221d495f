#include <fmt/format.h>

#include "characters.hpp"
#include "image_json.hpp"
#include "json_holder.hpp"
#include "kept_level.hpp"

namespace lw::detail {
namespace {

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
    ImageWriter(const BuildParts& parts, const std::string& folder) : in_(parts), folder_(folder) {}

    void write(const Image& image, SaveJson& out) {
        for (const Unit& unit : image.units) {
            if (!unit.source.is_on_disk) in_memory_.insert(unit.source.path);
        }
        out = {{"seed", hex(image.seed)},
               {"serial", image.serial},
               {"nameless", image.nameless_instances},
               {"time", image.time.count()},
               {"units", SaveJson::array()}};
        for (const Unit& unit : image.units) out["units"].push_back(write(unit));
        if (image.carry != 0) out["carry"] = image.carry;
        for (const StreamedOut& level : image.streamed_out) {
            SaveJson& kept = out["streamed_out"].emplace_back();
            write(level.kept->image, kept);
            add_list(kept, "told", level.ties.told, hex);
            add_list(kept, "heard", level.ties.heard, hex);
            if (level.kept->is_reset) kept["reset"] = true;
        }
        add_list(out, "posts", image.posts, [&](const SavedPost& post) {
            return SaveJson::array({write(post.component), text(post.output), write(post.payload)});
        });
        add_list(out, "loans", image.loans, [&](const Loan& loan) {
            return SaveJson::array({level(loan.borrower), text(loan.prefab), level(loan.lender)});
        });
    }

private:
    static SaveJson hex(std::uint64_t number) { return fmt::format("{:016x}", number); }

    /// A payload may be any bytes, which a JSON string may not.
    static SaveJson text(std::string_view bytes) {
        if (is_utf8(bytes)) return bytes;
        return {{"bytes", std::vector<std::uint8_t>(bytes.begin(), bytes.end())}};
    }

    [[nodiscard]] SaveJson write(Value value) const {
        return value.is_blank() ? SaveJson() : text(in_.runtime.texts.string(value));
    }

    static SaveJson list(const auto& items, auto write_one) {
        SaveJson all = SaveJson::array();
        for (const auto& item : items) all.push_back(write_one(item));
        return all;
    }

    static void add_list(SaveJson& object, const char* name, const auto& items, auto write_one) {
        if (!items.empty()) object[name] = list(items, write_one);
    }

    [[nodiscard]] SaveJson write(const SavedComponent& saved) const {
        SaveJson out{{"name", text(saved.name)},
                     {"type", text(saved.type)},
                     {"made_from", hex(saved.fingerprint)}};
        if (!saved.is_gone()) out["id"] = hex(saved.id);
        if (saved.likeness.place != 0) {
            out["like"] =
                SaveJson::array({hex(saved.likeness.but_for_place), hex(saved.likeness.place)});
        }
        if (saved.alarm) out["alarm"] = {saved.alarm->remaining.count(), saved.alarm->order};
        add_list(out, "states", saved.states, [&](const SavedState& state) {
            SaveJson entry =
                SaveJson::array({text(state.name), write(state.value), write(state.first)});
            const bool is_plain = state.is_played == (state.value != state.first);
            if (state.must_resend || !is_plain) entry.push_back(state.must_resend);
            if (!is_plain) entry.push_back(state.is_played);
            return entry;
        });
        add_list(out, "listeners", saved.listeners, [&](const SavedListeners& listeners) {
            return SaveJson::array({text(listeners.output), list(listeners.ids, hex)});
        });
        add_list(out, "data", saved.fields.entries, [&](const auto& field) {
            return SaveJson::array({text(field.first), write(field.second)});
        });
        return out;
    }

    [[nodiscard]] SaveJson write(const StatementState::Delay& delay) const {
        SaveJson out = SaveJson::array({delay.countdown.remaining.count(), delay.countdown.order,
                                        delay.term, write(delay.payload)});
        if (delay.family - 1 != delay.countdown.order) out.push_back(delay.family - 1);
        return out;
    }

    [[nodiscard]] SaveJson write(const StatementState& state) const {
        const auto write_each = [this](const auto& item) { return this->write(item); };
        SaveJson out =
            SaveJson::array({hex(state.key), hex(state.lineage), state.links,
                             list(state.values, write_each), list(state.delays, write_each)});
        if (state.outline.memories.empty()) return out;
        const auto write_memory = [](Outline::Memory memory) {
            return SaveJson::array({memory.place, hex(memory.key), hex(memory.expression),
                                    hex(memory.other_constants), memory.is_absent_state ? 1 : 0});
        };
        out.push_back(SaveJson::array({hex(state.outline.shape), hex(state.outline.head),
                                       list(state.outline.memories, write_memory)}));
        return out;
    }

    [[nodiscard]] SaveJson level(const std::string& path) const {
        const bool is_on_disk = !in_memory_.contains(path);
        const auto start = path_of(normal_path(is_on_disk ? folder_ : in_.options.root));
        return {{is_on_disk ? "file" : "name",
                 text(utf8_of(path_of(path).lexically_proximate(start)))}};
    }

    [[nodiscard]] SaveJson write(const Unit& unit) const {
        SaveJson out{{"kind", unit_kinds.at(static_cast<std::size_t>(unit.kind))}};
        if (unit.kind == Unit::Kind::level) {
            out["level"] = level(unit.source.path);
            if (unit.source.is_anonymous()) out["script"] = text(unit.source.file->text());
        } else {
            out["type"] = text(unit.plan.type);
            add_list(out, "properties", unit.plan.properties, [&](const Property& property) {
                return SaveJson::array(
                    {text(property.name), text(property.text),
                     property_forms.at(static_cast<std::size_t>(property.form))});
            });
        }
        if (unit.kind == Unit::Kind::instance) {
            out["prefab"] = text(unit.prefab);
            out["level"] = level(unit.prefab_level);
        }
        if (unit.home) out["home"] = *unit.home;
        if (unit.maker != 0) out["maker"] = hex(unit.maker);
        add_list(out, "components", unit.components,
                 [&](const auto& saved) { return write(saved); });
        add_list(out, "statements", unit.statements,
                 [&](const auto& saved) { return write(saved); });
        return out;
    }

    const BuildParts& in_;
    const std::string& folder_;
    std::set<std::string> in_memory_;
};

}  // namespace

std::string write_image(const Image& image, const BuildParts& parts, const std::string& folder) {
    JsonHolder holder;
    ImageWriter(parts, folder).write(image, holder.json);
    return holder.json.dump();
}

}  // namespace lw::detail
