#include "findings.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "console.hpp"

namespace lw::cli {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson with_place(OrderedJson object, const Place& place) {
    object.update({{"file", place.file},
                   {"line", place.line},
                   {"column", place.column},
                   {"end_column", end_column(place)}});
    return object;
}

}  // namespace

const char* severity_of(const Diagnostic& finding) {
    return finding.severity == Diagnostic::Severity::error ? "error" : "warning";
}

std::size_t end_column(const Place& place) {
    return place.column + std::ranges::count_if(place.marked, starts_character);
}

std::string text_of(const OrderedJson& json) {
    return json.dump(2, ' ', true, OrderedJson::error_handler_t::replace) + '\n';
}

OrderedJson list_of(std::span<const Diagnostic> findings) {
    OrderedJson list = OrderedJson::array();
    for (const Diagnostic& finding : findings) {
        OrderedJson entry = with_place({{"severity", severity_of(finding)},
                                        {"code", finding.code},
                                        {"message", finding.message},
                                        {"hint", finding.hint}},
                                       finding.place);
        entry["notes"] = OrderedJson::array();
        for (const Diagnostic::Note& note : finding.notes)
            entry["notes"].push_back(with_place({{"message", note.message}}, note.place));
        if (const auto& fix = finding.fix) {
            entry["fix"] = {
                {"text", fix->text}, {"end_line", fix->end_line}, {"end_column", fix->end_column}};
        }
        list.push_back(std::move(entry));
    }
    return list;
}

std::string as_json(std::span<const Diagnostic> findings) {
    return text_of({{"diagnostics", list_of(findings)}});
}

}  // namespace lw::cli
