#pragma once

#include <string>
#include <string_view>
#include <vector>

// The targets whose input is a JSON array of requests about the guard sample.
namespace lw::test::fuzz {

void run_json_lines(std::string_view input);
std::vector<std::string> json_lines_seeds();

void run_editor_requests(std::string_view input);
std::vector<std::string> editor_request_seeds();

}  // namespace lw::test::fuzz
