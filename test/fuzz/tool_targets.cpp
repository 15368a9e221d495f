#include "tool_targets.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "lsp/positions.hpp"
#include "support/folder.hpp"
#include "support/program.hpp"
#include "workout.hpp"

namespace lw::test::fuzz {
namespace {

using Message = nlohmann::json;

constexpr auto features = {"completion",     "hover",      "definition", "references",
                           "documentSymbol", "codeAction", "rename"};

std::string with_header(const std::string& body) {
    return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

std::string body_of(const Message& message) {
    return message.dump(-1, ' ', false, Message::error_handler_t::replace);
}

Message opening_of(const std::string& uri, std::string_view text) {
    return {{"method", "textDocument/didOpen"},
            {"params", {{"textDocument", {{"uri", uri}, {"version", 1}, {"text", text}}}}}};
}

Message request_for(const std::string& feature, const std::string& uri, std::size_t line,
                    std::size_t character) {
    const Message at{{"line", line}, {"character", character}};
    return {{"id", 1},
            {"method", "textDocument/" + feature},
            {"params",
             {{"textDocument", {{"uri", uri}}},
              {"position", at},
              {"range", {{"start", at}, {"end", at}}},
              {"newName", "Other"}}}};
}

/// The server must still answer after them.
std::string serve(const std::string& messages) {
    const Outcome outcome =
        levelwire({"lsp"}, with_header(R"({"id": 0, "method": "initialize"})") + messages +
                               with_header(R"({"id": "last", "method": "shutdown"})"));
    require(outcome.out.find(R"("id":"last")") != std::string::npos, "the server has stopped");
    return outcome.out;
}

}  // namespace

/// A level, a playthrough and a moves file, each asked about at places that the input decides.
void run_documents(std::string_view input) {
    const Folder folder;
    // Nothing outside the folder may be read.
    folder.write("levelwire.json", R"({"root": "."})");
    std::string messages;
    std::size_t choice = std::hash<std::string_view>()(input);
    for (const char* name : {"a.level.xml", "a.play", "a.moves"}) {
        const std::string_view text = input.substr(0, input.find('\0'));
        input.remove_prefix(std::min(text.size() + 1, input.size()));
        const std::string uri = cli::language::uri_of((folder.path() / name).generic_string());
        messages += with_header(body_of(opening_of(uri, text)));
        for (const char* feature : features) {
            choice = choice * 31 + 7;
            const std::string_view before = text.substr(0, choice % (text.size() + 1));
            messages +=
                with_header(body_of(request_for(feature, uri, std::ranges::count(before, '\n'),
                                                before.size() - (before.rfind('\n') + 1))));
        }
    }
    const std::string answers = serve(messages);
    // The server would report an exception of its own, and go on.
    for (const char* trace : {"window/logMessage", "basic_string", "::at", "-32602"}) {
        require(
            answers.find(trace) == std::string::npos || messages.find(trace) != std::string::npos,
            answers);
    }
}

std::vector<std::string> document_seeds() {
    const auto sample = [](const std::string& path) {
        return read_file(source_path("samples/" + path));
    };
    std::string keep = sample("dungeon/kit.prefab.xml") + sample("dungeon/hall.slice.xml") +
                       sample("dungeon/lair.slice.xml");
    for (const std::string_view tag :
         {"<prefabs>", "</prefabs>", "<level>", "</level>", "<level>", "</level>"})
        keep.erase(keep.find(tag), tag.size());
    std::vector<std::string> seeds{"<level>" + keep + "</level>" + '\0' +
                                   sample("dungeon/dungeon.keys.play") + '\0' +
                                   "goal @Exit::open\nmove emit @Sun.pressed if not @Talk.active"};
    for (const char* name : {"elevator", "boss", "keypad"}) {
        seeds.push_back(sample(fmt::format("{0}/{0}.level.xml", name)) + '\0' +
                        sample(fmt::format("{0}/{0}.play", name)));
    }
    return seeds;
}

/// One message a line. Whatever an address says, it is made that of a file in the folder.
void run_messages(std::string_view input) {
    const Folder folder;
    folder.write("levelwire.json", R"({"root": "."})");
    std::string messages;
    std::istringstream lines{std::string(input)};
    for (std::string line; std::getline(lines, line);) {
        Message message = Message::parse(line, nullptr, false);
        if (line.find('\\') != std::string::npos || line.find("exit") != std::string::npos)
            continue;
        const Message::json_pointer uri("/params/textDocument/uri");
        const bool has_uri = message.is_object() && message.contains(uri);
        if (has_uri)
            message[uri] = cli::language::uri_of((folder.path() / "a.level.xml").generic_string());
        messages += with_header(has_uri ? body_of(message) : line);
    }
    serve(messages);
}

std::vector<std::string> message_seeds() {
    std::string seed =
        body_of(opening_of(
            "", "<level><timer name='T'/><script>@T::strat <- @T.done</script></level>")) +
        '\n';
    seed +=
        R"({"method": "textDocument/didChange", "params": {"textDocument": {"uri": "", "version": 2}, "contentChanges": )"
        R"([{"range": {"start": {"line": 0, "character": 33}, "end": {"line": 0, "character": 34}}, "text": "T"}]}})";
    for (const char* feature : features) seed += '\n' + body_of(request_for(feature, "", 0, 34));
    return {seed};
}

void run_project(std::string_view input) {
    const Folder folder;
    folder.write("levelwire.json", input);
    folder.write("dungeon.level.xml", "<level/>");
    folder.write("a.slice.xml", "<level/>");
    folder.write("game.schema.json", R"({"format": "levelwire-schema", "version": 1})");
    const Outcome outcome = levelwire({"check", ".", "--root", "."});
    require(outcome.status == (outcome.err.empty() ? 0 : 1), outcome.err);
}

/// A moves file for one small level. Each route that the search reports must replay.
void run_moves(std::string_view input) {
    if (asks_for_many_ticks(std::string(input))) return;
    const Folder folder;
    folder.write("a.moves", input);
    folder.write("a.steps", "send @Keys::add 1\nexpect @Keys.value 2");
    folder.write("a.slice.xml", R"(<level><memory name="Far" value="1"/></level>)");
    folder.write("a.level.xml", R"(<level>
        <memory name="Keys" value="1"/> <toll name="Chest" from="Keys" once="true"/>
        <button name="Lever"/> <door name="Door"/>
        <script>@Door::open <- delay(@Lever.pulled, 0.5) and @Chest.is_paid</script></level>)");
    const Outcome outcome = levelwire({"explore", "a.level.xml", "--root", ".", "--routes", ".",
                                       "--max-states", "40", "--threads", "1"});
    require(outcome.status == 0 || outcome.status == 1 || outcome.status == 3, outcome.err);
    require(!outcome.out.empty() || !outcome.err.empty(), "there is no verdict and no error");
    for (const char* route : {"a.win.play", "a.fault.play"}) {
        if (!std::filesystem::exists(route)) continue;
        const Outcome replay = levelwire({"run", "a.level.xml", "--root", ".", "--play", route});
        require(replay.status == 0, replay.err + read_file(route));
    }
}

std::vector<std::string> moves_seeds() {
    return {
        "move send @Chest::ask\nmove emit @Lever.pulled\ngoal @Door::open\nnever @Keys.value < 0\n",
        "room hall\nmove include a.steps if @Keys.value < 2\nmove send @Chest::ask\n"
        "move emit @Lever.pulled 1\nexit vault takes 1 if @Door::open\n"
        "room vault\nenter load a.slice.xml\nexit hall\nmove wait 0.25\n"
        "goal room == \"vault\" and @Far.value > 0\n"};
}

}  // namespace lw::test::fuzz
