#include "request_targets.hpp"

#include <algorithm>
#include <sstream>

#include "edit/editor_api.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"
#include "workout.hpp"

namespace lw::test::fuzz {
namespace {

using Json = cli::Message;

bool is_slow_request(const Json& request) {
    if (!request.is_object()) return false;
    const Json seconds = request.value("seconds", Json());
    const Json steps = request.value("steps", Json());
    return (seconds.is_number() && seconds.get<double>() > 10) ||
           (steps.is_string() && asks_for_many_ticks(steps.get<std::string>()));
}

/// An input that is no array has one request on each line, so that broken JSON is tried too.
std::vector<std::string> requests_in(std::string_view input) {
    // Copying a value recurses, and the product's own limit on nesting is far lower.
    if (std::ranges::count(input, '[') + std::ranges::count(input, '{') > 500) return {};
    std::vector<std::string> requests;
    if (const Json all = Json::parse(input, nullptr, false); all.is_array()) {
        for (const Json& request : all) requests.push_back(request.dump());
    } else {
        std::istringstream lines{std::string(input)};
        for (std::string line; std::getline(lines, line);) requests.push_back(line);
    }
    std::erase_if(requests, [](const std::string& request) {
        return request.find_first_not_of(" \t\r") == std::string::npos ||
               is_slow_request(Json::parse(request, nullptr, false));
    });
    return requests;
}

}  // namespace

/// Every request must get one line of JSON as its reply.
void run_json_lines(std::string_view input) {
    const Folder folder;
    folder.copy_in("samples/guard");
    const std::vector<std::string> requests = requests_in(input);
    std::string lines;
    for (const std::string& request : requests) lines += request + '\n';
    const Outcome outcome =
        levelwire({"run", "guard.level.xml", "--json-lines", "--root", "."}, lines);
    require(outcome.status == 0, outcome.err);
    std::istringstream replies(outcome.out);
    std::size_t count = 0;
    for (std::string reply; std::getline(replies, reply); ++count)
        require(Json::parse(reply).at("ok").is_boolean(), reply);
    require(count == requests.size() + 1, outcome.out);
}

std::vector<std::string> json_lines_seeds() {
    return {R"([{"do": "wait", "seconds": 0.5, "id": 1, "watch": ["Patrol", "Talk"]},
        {"do": "emit", "component": "Approach", "channel": "entered", "payload": {"component": "Player"}},
        {"do": "send", "component": "Player", "channel": "pass", "payload": "1"},
        {"do": "play", "steps": "why @Hud::line\nsave a.save\nrestore a.save\ndestroy @Gate"},
        {"do": "reload"}, {"do": "look", "watch": ["Rules"]}, {"do": "restart"}])"};
}

/// A request's `name` is the last part of its address. Only a `BadRequest` may be thrown.
void run_editor_requests(std::string_view input) {
    const Folder folder;
    folder.copy_in("samples/guard");
    const std::string level = read_file("guard.level.xml");
    cli::EditorApi api(folder.path(), "", {});
    for (const std::string& text : requests_in(input)) {
        std::string reply;
        try {
            const Json request = cli::parse_request(text);
            reply = cli::one_line(api.answer(cli::text_at(request, "name"), request));
        } catch (const cli::BadRequest& fault) {
            reply = fault.what();
        }
        require(!reply.empty(), "a request has no reply");
    }
    require(read_file("guard.level.xml") == level, "the editor has changed a level");
}

std::vector<std::string> editor_request_seeds() {
    const std::string talk = read_file(source_path("samples/guard/talk.json"));
    const Json with_text =
        Json::array({{{"name", "check"}, {"path", "talk.json"}, {"text", talk}},
                     {{"name", "save"}, {"path", "new.json"}, {"text", talk}, {"version", ""}},
                     {{"name", "start"}, {"tab", "a"}, {"path", "talk.json"}, {"text", talk}},
                     {{"name", "play"}, {"tab", "a"}, {"do", "reload"}, {"text", talk}}});
    return {with_text.dump(),
            R"([{"name": "list"}, {"name": "draft", "path": "gate.json", "draft": "{}"},
        {"name": "open", "path": "gate.json"}, {"name": "version", "path": "patrol.asset"},
        {"name": "levels", "path": "talk.json"}, {"name": "components", "level": "guard.level.xml"},
        {"name": "start", "tab": "a", "level": "guard.level.xml", "watch": ["Patrol"]},
        {"name": "play", "tab": "a", "do": "emit", "component": "Hud", "channel": "picked"},
        {"name": "play", "tab": "a", "do": "wait", "seconds": 0.5}])"};
}

}  // namespace lw::test::fuzz
