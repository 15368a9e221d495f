#include "messages.hpp"

#include <fmt/format.h>

namespace lw::cli {

Message parse_request(std::string_view text) {
    // Copying a value recurses, and an ordered object is searched from its start for each key.
    const auto limit = [keys = 0](int depth, Message::parse_event_t event,
                                  const Message& /*value*/) mutable {
        if (depth > 8) throw BadRequest("a request may nest 8 deep");
        if (event == Message::parse_event_t::key && ++keys > 100)
            throw BadRequest("a request may have 100 keys");
        return true;
    };
    try {
        Message request = Message::parse(text, limit);
        if (!request.is_object()) throw BadRequest("a request is a JSON object");
        return request;
    } catch (const Message::exception& fault) {
        const std::string_view reason = fault.what();
        throw BadRequest(
            fmt::format("this is not JSON: {}", reason.substr(reason.find(' ') + 1, 200)));
    }
}

const std::string& text_at(const Message& request, const char* key) {
    const auto found = request.find(key);
    if (found == request.end() || !found->is_string())
        throw BadRequest(fmt::format("this request needs a text for `{}`", key));
    return found->get_ref<const std::string&>();
}

std::string one_line(const Message& message) {
    return message.dump(-1, ' ', true, Message::error_handler_t::replace);
}

}  // namespace lw::cli
