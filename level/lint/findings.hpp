#pragma once

#include <map>
#include <set>

#include "report.hpp"

namespace lw::detail {

/// Collects the lints that no `# allow LW0801` comment allows.
class Findings {
public:
    /// A comment counts on any line of the statement, and alone on a line above it.
    Report::Entry add(Code code, Where where, Where statement, std::string message);

    std::vector<Diagnostic> take() { return report_.take(); }

private:
    /// Codes, each with a line.
    using Allowed = std::set<std::pair<int, std::size_t>>;

    static Allowed read_comments(const SourceFile& file);

    Report report_;
    std::map<const SourceFile*, Allowed> allowed_;
};

}  // namespace lw::detail
