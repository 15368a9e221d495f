#pragma once

#include <string>
#include <variant>

#include <levelwire/diagnostic.hpp>
#include <levelwire/options.hpp>

#include "analysis/schema.hpp"

namespace lw::cli {

using detail::MemberSchema;
using detail::Schema;
using detail::TypeSchema;

std::variant<Schema, Diagnostic> parse_schema(const std::string& name, const std::string& text);
std::variant<Schema, Diagnostic> read_schema(const std::string& path,
                                             const decltype(Options::read_file)& read_file = {});

}  // namespace lw::cli
