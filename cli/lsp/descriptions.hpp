#pragma once

#include "check/documents.hpp"

// What hovers and completions say of things.
namespace lw::cli::language {

struct Description {
    std::string title;  ///< One line, as a script might write it.
    std::string text = {};
};

/// Such as `a state: "open" or "shut"`, or "" if nothing is known.
std::string describe(const analysis::Sort& sort);
Description describe(const analysis::Part& part);
Description describe(const analysis::Channel& channel);
Description describe(const detail::Parameter& parameter);
Description describe_property(const MemberSchema& property);
Description describe_function(std::string_view name, const Schema& schema);

}  // namespace lw::cli::language
