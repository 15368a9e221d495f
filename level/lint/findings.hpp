#pragma once

#include <map>
#include <set>

#include "report.hpp"

namespace lw::detail::analysis {

/// Collects the lints that no comment allows, each once however many instances have it.
class Findings {
public:
    /// Call it before anything is added for that script.
    void read_comments(const ScriptText& script);

    /// `# allow LW0801` counts on any line of the statement, and alone on a line above it.
    Report::Entry add(Code code, Where where, Where statement, std::string message);
    /// `<!-- allow LW0818 -->` counts on the element's first line, and alone on a line above it.
    Report::Entry add_for_element(Code code, Where where, Where element, std::string message);

    /// A costly search for one more is of no use then.
    [[nodiscard]] bool has_enough() const { return places_.size() > 1000; }
    std::vector<Diagnostic> take() { return report_.take(); }

private:
    /// Codes, each with a line.
    using Allowed = std::set<std::pair<int, std::size_t>>;

    static Allowed read_xml_comments(const SourceFile& file);
    Report::Entry add_unless(const Allowed& allowed, Code code, Where where, Where around,
                             std::string message);

    Report report_;
    std::map<const SourceFile*, Allowed> in_scripts_;
    std::map<const SourceFile*, Allowed> in_xml_;
    std::set<std::tuple<int, std::string_view, std::uint32_t>> places_;
};

}  // namespace lw::detail::analysis
