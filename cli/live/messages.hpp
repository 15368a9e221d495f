#pragma once

#include <nlohmann/json.hpp>

#include <stdexcept>
#include <string>
#include <string_view>

// What the JSON lines protocol and the editor's server have in common.
namespace lw::cli {

using Message = nlohmann::ordered_json;

/// A request that cannot be carried out. Its text goes into the reply.
struct BadRequest : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// These throw a `BadRequest` if the request is not as they need it.

/// It must be an object.
Message parse_request(std::string_view text);
const std::string& text_at(const Message& request, const char* key);

/// On one line and in ASCII alone, whatever its texts hold.
std::string one_line(const Message& message);

}  // namespace lw::cli
