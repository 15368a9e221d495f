#include "levels/kit_code.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lw::bench {
namespace {

/// The patterns of a language's statements.
struct Language {
    Notation notation;
    std::string_view no;
    std::string_view yes;
    std::string_view kit;    ///< What comes before the name of a field.
    std::string_view sinks;  ///< What comes before the name of a sink.
    std::string_view local;
    std::string_view branch;
    std::string_view is_true;
    std::string_view differs;
    std::string_view has_risen;
};

// `&&` and `||` would be branches, and often mispredicted.
constexpr Language cpp = {.notation = {"{}.0", "double({0} % {1})", infix_comparisons,
                                       "bool({0} & {1})", "bool({0} | {1})", "(!{0})"},
                          .no = "false",
                          .yes = "true",
                          .kit = "kit.",
                          .sinks = "",
                          .local = "const auto {} = {};\n",
                          .branch = "if ({}) {{\n{}}}\n",
                          .is_true = "{}",
                          .differs = "{} != {}",
                          .has_risen = "{} > {}"};

constexpr Language plain_lua = {.notation = {"{}.0", "({0} % {1})", infix_comparisons,
                                             "({0} and {1})", "({0} or {1})", "(not {0})"},
                                .no = "false",
                                .yes = "true",
                                .kit = "",
                                .sinks = "",
                                .local = "local {} = {};\n",
                                .branch = "if {} then\n{}end\n",
                                .is_true = "{}",
                                .differs = "{} ~= {}",
                                .has_risen = "{} and not {}"};

// Truths are 0 and 1, since `and`, `or` and `<` would often leave the trace. A comparison takes the
// sign bit of the difference, which is exact for numbers as small as these.
constexpr Language ffi_lua = {
    .notation = {"{}",
                 "({0} % {1})",
                 {"rshift(floor({0} - {1}), 31)", "rshift(floor({1} - {0}), 31)",
                  "bxor(rshift(floor({1} - {0}), 31), 1)", "bxor(rshift(floor({0} - {1}), 31), 1)"},
                 "band({0}, {1})",
                 "bor({0}, {1})",
                 "bxor({0}, 1)"},
    .no = "0",
    .yes = "1",
    .kit = "kit.",
    .sinks = "C.",
    .local = plain_lua.local,
    .branch = plain_lua.branch,
    .is_true = "{} ~= 0",
    .differs = "{} ~= {}",
    .has_risen = "{} > {}"};

std::string fill(std::string_view pattern, const auto&... parts) {
    return fmt::format(fmt::runtime(pattern), parts...);
}

/// One variable of a placed kit.
struct Field {
    enum Type : std::uint8_t { number, integer, truth };

    Type type;
    std::string name;
    std::string first_value;
};

/// The fields and statements of one kit in one language. The payload is called `value`.
class KitWriter {
public:
    KitWriter(const Kit& kit, const Language& language) : kit_(kit), language_(language) {}

    /// The widest come first, so that a struct of them has no padding.
    [[nodiscard]] std::vector<Field> fields() const {
        std::vector<Field> fields = {{Field::integer, "target", "first_target"},
                                     {Field::integer, "count", "0"}};
        SourceNames at_first;
        at_first[Kit::count] = "0";
        for (std::uint32_t output = 0; output < Kit::outputs; ++output) {
            const bool is_button = output < Kit::first_gauge;
            at_first[output] = is_button ? language_.no : "0.0";
            if (!is_stored(output)) continue;
            fields.push_back({is_button ? Field::truth : Field::number,
                              std::string(Kit::sources[output]), at_first[output]});
        }
        for (std::size_t n = 0; n < kit_.pipes.size(); ++n) {
            const Pipe& pipe = kit_.pipes[n];
            if (pipe.form != Pipe::change && pipe.form != Pipe::rise) continue;
            fields.push_back({pipe.value.is_truth() ? Field::truth : Field::number,
                              fmt::format("last{}", n),
                              spell(pipe.value, language_.notation, at_first)});
        }
        std::ranges::stable_sort(fields, {}, &Field::type);
        return fields;
    }

    [[nodiscard]] std::string handler(std::uint32_t output) const {
        SourceNames names;
        for (std::size_t n = 0; n < names.size(); ++n) names[n] = field(Kit::sources[n]);
        const std::string store = is_stored(output) ? names[output] + " = value;\n" : "";
        names[output] = "value";
        return store + wave(output, names);
    }

private:
    [[nodiscard]] std::string field(std::string_view name) const {
        return fmt::format("{}{}", language_.kit, name);
    }

    [[nodiscard]] bool is_stored(std::uint32_t output) const {
        for (const Pipe& pipe : kit_.pipes) {
            for (std::uint32_t other = 0; other < Kit::sources.size(); ++other) {
                if (other != output && pipe.is_set_off_by(other) && pipe.value.reads(output)) {
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] std::string wave(std::uint32_t source, const SourceNames& names) const {
        std::string code;
        for (std::size_t n = 0; n < kit_.pipes.size(); ++n) {
            if (kit_.pipes[n].is_set_off_by(source)) code += statements(n, source, names);
        }
        return code;
    }

    [[nodiscard]] std::string statements(std::size_t index, std::uint32_t source,
                                         const SourceNames& names) const {
        const Pipe& pipe = kit_.pipes[index];
        const std::string value = spell(pipe.value, language_.notation, names);
        const std::string now = fmt::format("now{}_{}", index, Kit::sources[source]);
        const std::string last = field(fmt::format("last{}", index));
        const std::string remember = fmt::format("{} = {};\n", last, now);
        switch (pipe.form) {
            case Pipe::change:
                return fill(language_.local, now, value) +
                       fill(language_.branch, fill(language_.differs, now, last),
                            remember + delivery(pipe, now, names));
            case Pipe::rise:
                return fill(language_.local, now, value) +
                       fill(language_.branch, fill(language_.has_risen, now, last),
                            delivery(pipe, language_.yes, names)) +
                       remember;
            case Pipe::when:
                return fill(language_.branch, fill(language_.is_true, value),
                            delivery(pipe, names[pipe.event], names));
            case Pipe::plain:
            case Pipe::on: break;
        }
        return delivery(pipe, value, names);
    }

    [[nodiscard]] std::string delivery(const Pipe& pipe, std::string_view payload,
                                       const SourceNames& names) const {
        // The counting pipe is the last, so the memory's wave can follow at once, with no queue.
        if (pipe.target == Kit::counter) {
            return fmt::format("{0} = {0} + 1;\n", names[Kit::count]) + wave(Kit::count, names);
        }
        return fmt::format("{}sink_{}({}{}, {});\n", language_.sinks,
                           pipe.delivers_truth() ? "truth" : "number", field("target"),
                           pipe.target == 0 ? "" : fmt::format(" + {}", pipe.target), payload);
    }

    const Kit& kit_;
    const Language& language_;
};

std::string kit_in_cpp(const Kit& kit, std::size_t number) {
    constexpr std::array types = {"double", "std::uint32_t", "bool"};
    const KitWriter writer(kit, cpp);
    std::string code = fmt::format("struct Kit{} {{\n", number);
    std::string first_values;
    for (const auto& [type, name, first_value] : writer.fields()) {
        code += fmt::format("{} {};\n", types[type], name);
        first_values += first_value + ", ";
    }
    code += fmt::format(
        "}};\nvoid place{0}(void* room, std::uint32_t first_target) {{ new (room) Kit{0}{{{1}}}; "
        "}}\n",
        number, first_values);
    for (std::uint32_t output = 0; output < Kit::outputs; ++output) {
        code += fmt::format(
            "void on{0}_{1}(void* object, double payload) {{\n"
            "[[maybe_unused]] auto& kit = *static_cast<Kit{0}*>(object);\n"
            "[[maybe_unused]] const auto value = payload{2};\n{3}}}\n",
            number, output, output < Kit::first_gauge ? " > 0" : "", writer.handler(output));
    }
    return code;
}

std::string kit_in_plain_lua(const Kit& kit) {
    const KitWriter writer(kit, plain_lua);
    std::string code = "kits[#kits + 1] = function(first_target, slot)\n";
    for (const Field& field : writer.fields()) {
        code += fill(plain_lua.local, field.name, field.first_value);
    }
    for (std::uint32_t output = 0; output < Kit::outputs; ++output) {
        code += fmt::format("handlers[slot + {}] = function(value)\n{}end\n", output,
                            writer.handler(output));
    }
    return code + "end\n";
}

std::string kit_in_ffi_lua(const Kit& kit) {
    constexpr std::array types = {"double", "int32_t", "uint8_t"};
    const KitWriter writer(kit, ffi_lua);
    std::string members;
    std::string first_values;
    for (const auto& [type, name, first_value] : writer.fields()) {
        members += fmt::format("{} {}; ", types[type], name);
        first_values += first_value + ", ";
    }
    // The copies share one type, or each would need traces of its own.
    std::string code = fmt::format(
        "do local Kit = ffi.typeof('struct {{ {}}}')\n"
        "kits[#kits + 1] = function(first_target, slot)\nlocal kit = Kit({{{}}})\n",
        members, first_values);
    for (std::uint32_t output = 0; output < Kit::outputs; ++output) {
        code += fmt::format("handlers[slot + {}] = function()\nlocal value = given.{};\n{}end\n",
                            output, output < Kit::first_gauge ? "integer" : "number",
                            writer.handler(output));
    }
    return code + "end end\n";
}

}  // namespace

std::string kits_in_cpp(const std::vector<Kit>& kits) {
    std::string code;
    std::string table;
    for (std::size_t n = 0; n < kits.size(); ++n) {
        code += kit_in_cpp(kits[n], n);
        table += fmt::format("{{sizeof(Kit{0}), place{0}, {{", n);
        for (std::uint32_t output = 0; output < Kit::outputs; ++output) {
            table += fmt::format("on{}_{}, ", n, output);
        }
        table += "}},\n";
    }
    return fmt::format(R"(// Generated by bench/levels/generate.cpp.
#include <new>

#include "levels/handlers.hpp"
#include "sink.hpp"

namespace lw::bench {{
namespace {{
{}
constexpr KitType types[] = {{
{}}};
}}

std::span<const KitType> kit_types() {{ return types; }}
}}
)",
                       code, table);
}

std::string kits_in_lua(const std::vector<Kit>& kits, std::uint32_t copies, LuaStyle style) {
    std::string code = style == LuaStyle::plain
                           ? "local sink_truth, sink_number = sink_truth, sink_number\n"
                           : "local ffi = require('ffi')\n"
                             "local C, given = ffi.C, ffi.cast('struct arguments*', arguments)\n"
                             "local band, bor, bxor = bit.band, bit.bor, bit.bxor\n"
                             "local rshift, floor = bit.rshift, math.floor\n";
    code += "local kits, handlers = {}, {}\n";
    for (const Kit& kit : kits) {
        code += style == LuaStyle::plain ? kit_in_plain_lua(kit) : kit_in_ffi_lua(kit);
    }
    return code + fmt::format(
                      "for n = 0, #kits * {} - 1 do kits[n % #kits + 1]({} * n, {} * n + 1) end\n"
                      "return handlers\n",
                      copies, Kit::targets, Kit::outputs);
}

}  // namespace lw::bench
