#include "sarif.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <set>

#include "code_manual.hpp"
#include "findings.hpp"

namespace lw::cli {
namespace {

using nlohmann::ordered_json;

std::string uri_of(const std::string& file) {
    constexpr std::string_view unreserved =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    const std::filesystem::path path = std::filesystem::path(file).lexically_normal();
    std::string uri;
    if (path.is_absolute()) uri = path.has_root_name() ? "file:///" : "file://";
    for (const char byte : path.generic_string()) {
        uri += unreserved.find(byte) != std::string_view::npos
                   ? std::string(1, byte)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
    return uri;
}

/// GitHub needs a line, so what is about a whole file is shown at its first.
ordered_json location_of(const Place& place) {
    ordered_json region{{"startLine", std::max<std::size_t>(place.line, 1)}};
    if (place.line != 0) {
        region.update({{"startColumn", place.column},
                       {"endLine", place.line},
                       {"endColumn", end_column(place)}});
    }
    return {{"physicalLocation",
             {{"artifactLocation", {{"uri", uri_of(place.file)}}}, {"region", region}}}};
}

/// SARIF reads `{0}` as a placeholder, and `[text](0)` as a link. Brackets have an escape only
/// inside a link, so a space keeps a user's text from becoming one.
ordered_json message_of(std::string_view text) {
    std::string plain;
    for (const char byte : text) {
        if (byte == '{' || byte == '}') plain += byte;
        if (byte == '(' && plain.ends_with(']')) plain += ' ';
        plain += byte;
    }
    return {{"text", plain}};
}

ordered_json result_of(const Diagnostic& finding) {
    const std::string hint = finding.hint.empty() ? "" : "\nhint: " + finding.hint;
    ordered_json result{{"ruleId", finding.code},
                        {"level", severity_of(finding)},
                        {"message", message_of(finding.message + hint)}};
    result["locations"].push_back(location_of(finding.place));
    for (const Diagnostic::Note& note : finding.notes) {
        ordered_json related = location_of(note.place.file.empty() ? finding.place : note.place);
        related["id"] = &note - finding.notes.data();
        related["message"] = message_of(note.message);
        result["relatedLocations"].push_back(related);
    }
    return result;
}

ordered_json rule_of(const Diagnostic& finding) {
    const auto [meaning, example, fix] = look_up_code(finding.code);
    const std::size_t first_stop = meaning.find(". ");
    const std::string summary =
        first_stop == std::string::npos ? meaning : meaning.substr(0, first_stop + 1);
    const std::string help = meaning + (example.empty() ? "" : "\nExample: " + example) +
                             (fix.empty() ? "" : "\nFix: " + fix);
    return {{"id", finding.code},
            {"shortDescription", message_of(summary)},
            {"fullDescription", message_of(meaning)},
            {"help", message_of(help)},
            {"defaultConfiguration", {{"level", severity_of(finding)}}}};
}

}  // namespace

std::string as_sarif(std::span<const Diagnostic> findings) {
    ordered_json results = ordered_json::array();
    ordered_json rules = ordered_json::array();
    std::set<std::string> codes;
    for (const Diagnostic& finding : findings) {
        results.push_back(result_of(finding));
        if (codes.insert(finding.code).second) rules.push_back(rule_of(finding));
    }
    const ordered_json driver{
        {"name", "levelwire"}, {"version", LEVELWIRE_VERSION}, {"rules", rules}};
    const ordered_json run{
        {"tool", {{"driver", driver}}}, {"columnKind", "unicodeCodePoints"}, {"results", results}};
    return text_of({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", ordered_json::array({run})}});
}

}  // namespace lw::cli
