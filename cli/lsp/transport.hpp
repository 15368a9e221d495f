#pragma once

#include <nlohmann/json.hpp>

#include <iosfwd>
#include <mutex>
#include <optional>
#include <stdexcept>

// JSON-RPC with a `Content-Length` header, as the Language Server Protocol has it.
namespace lw::cli::language {

using Json = nlohmann::json;

/// Becomes the error of a response.
struct Refusal : std::runtime_error {
    enum Code {
        parse_error = -32700,
        invalid_request = -32600,
        method_not_found = -32601,
        invalid_params = -32602,
        not_initialized = -32002,
        request_failed = -32803
    };

    explicit Refusal(const std::string& message, Code reason = request_failed)
        : runtime_error(message), code(reason) {}

    Code code;
};

class Transport {
public:
    Transport(std::istream& in, std::ostream& out);

    /// Nothing once the input has ended. A body that is no JSON is a discarded value.
    std::optional<Json> receive();
    /// From any thread.
    void send(Json message);

private:
    /// Nothing once the input has ended.
    std::optional<std::size_t> read_header();

    std::istream& in_;
    std::ostream& out_;
    std::mutex sending_;
};

}  // namespace lw::cli::language
