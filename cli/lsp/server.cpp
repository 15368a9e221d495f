// `lsp`: takes the editor's messages, and keeps its copies of the open files.

#include "analyser.hpp"
#include "commands.hpp"
#include "features.hpp"

namespace lw::cli {
namespace language {
namespace {

Json capabilities() {
    constexpr int incremental = 2;
    return {{"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
            {"completionProvider", {{"triggerCharacters", {"@", ".", ":", "$", "<", "\""}}}},
            {"hoverProvider", true},
            {"definitionProvider", true},
            {"referencesProvider", true},
            {"documentSymbolProvider", true},
            {"codeActionProvider", {{"codeActionKinds", {"quickfix"}}}},
            {"renameProvider", {{"prepareProvider", true}}}};
}

class Server {
public:
    explicit Server(const Console& console) : transport_(console.in, console.out) {}

    int run() {
        while (const std::optional<Json> message = transport_.receive()) {
            if (message->is_object() && message->contains("method") &&
                message->at("method") == "exit")
                break;
            take(*message);
        }
        return is_shut_down_ ? success : failure;
    }

private:
    void take(const Json& message) {
        const auto id = message.is_object() ? message.find("id") : message.end();
        const bool has_id = message.is_object() && id != message.end() && id->is_primitive();
        const bool has_method =
            message.is_object() && message.contains("method") && message.at("method").is_string();
        // This server asks nothing, so an answer is of no interest.
        if (has_id && !has_method && (message.contains("result") || message.contains("error")))
            return;
        const auto refuse = [&](int code, const std::string& reason) {
            if (has_method && !has_id) return log(reason);
            transport_.send(
                {{"id", has_id ? *id : Json()}, {"error", {{"code", code}, {"message", reason}}}});
        };
        if (message.is_discarded()) return refuse(Refusal::parse_error, "this is no JSON");
        if (!has_method) return refuse(Refusal::invalid_request, "a message needs a `method`");
        static const Json no_params = Json::object();
        const Json& params = message.contains("params") ? message.at("params") : no_params;
        const auto& method = message.at("method").get_ref<const std::string&>();
        try {
            has_id ? transport_.send({{"id", *id}, {"result", answer(method, params)}})
                   : note(method, params);
        } catch (const Refusal& refusal) {
            refuse(refusal.code, refusal.what());
        } catch (const Json::exception& fault) {
            refuse(Refusal::invalid_params, fault.what());
        } catch (...) {
            refuse(Refusal::request_failed, detail::current_exception_text());
        }
    }

    void log(const std::string& error) {
        transport_.send(
            {{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", error}}}});
    }

    static std::string path_in(const Json& params) {
        return path_of_uri(params.at("textDocument").at("uri").get<std::string>());
    }

    Json initialize(const Json& params) {
        if (analyser_)
            throw Refusal("the server has been initialized already", Refusal::invalid_request);
        std::vector<std::string> folders;
        const auto add = [&](const Json& holder, const char* key) {
            if (holder.contains(key) && holder.at(key).is_string())
                folders.push_back(path_of_uri(holder.at(key).get<std::string>()));
        };
        add(params, "rootUri");
        if (params.contains("workspaceFolders")) {
            for (const Json& folder : params.at("workspaceFolders")) add(folder, "uri");
        }
        std::erase(folders, "");
        analyser_ = std::make_unique<Analyser>(Workspace(std::move(folders)),
                                               std::bind_front(&Server::publish, this));
        return {{"capabilities", capabilities()},
                {"serverInfo", {{"name", "levelwire"}, {"version", LEVELWIRE_VERSION}}}};
    }

    Json answer(const std::string& method, const Json& params) {
        if (method == "initialize") return initialize(params);
        if (!analyser_) throw Refusal("`initialize` must come first", Refusal::not_initialized);
        if (is_shut_down_) throw Refusal("the server has been shut down", Refusal::invalid_request);
        if (method == "shutdown") {
            analyser_->current();
            is_shut_down_ = true;
            return nullptr;
        }
        constexpr std::string_view prefix = "textDocument/";
        if (!method.starts_with(prefix))
            throw Refusal("there is no such method", Refusal::method_not_found);
        const auto open = buffers_.find(path_in(params));
        if (open == buffers_.end()) return nullptr;
        return answer_for(std::string_view(method).substr(prefix.size()), params, open->first,
                          *open->second.text);
    }

    Json answer_for(std::string_view feature, const Json& params, const std::string& path,
                    std::string_view text) {
        const auto at = [&](const Json& position) {
            return At{path, text, offset_of(text, position)};
        };
        if (feature == "completion") {
            std::shared_ptr<const Workspace> workspace = analyser_->latest();
            if (workspace->readable_documents_with(path) == nullptr)
                workspace = analyser_->current();
            const Documents* documents = workspace->readable_documents_with(path);
            return documents != nullptr ? complete(*documents, at(params.at("position"))) : Json();
        }
        // Not every editor tells of files that change on disk, and a rename must miss none.
        if (feature == "rename" || feature == "references") analyser_->update(buffers_, true);
        const std::shared_ptr<const Workspace> workspace = analyser_->current();
        if (feature == "documentSymbol") return outline(*workspace, path);
        if (feature == "codeAction") {
            return code_actions(*workspace, at(params.at("range").at("start")),
                                at(params.at("range").at("end")).offset);
        }
        if (feature == "hover") return hover(*workspace, at(params.at("position")));
        if (feature == "definition") return definitions(*workspace, at(params.at("position")));
        if (feature == "references") {
            return references(*workspace, at(params.at("position")),
                              params.contains("context") &&
                                  params.at("context").value("includeDeclaration", false));
        }
        if (feature == "prepareRename")
            return prepare_rename(*workspace, at(params.at("position")));
        if (feature == "rename") {
            return rename(*workspace, at(params.at("position")),
                          params.at("newName").get<std::string>());
        }
        throw Refusal("there is no such method", Refusal::method_not_found);
    }

    void note(const std::string& method, const Json& params) {
        if (!analyser_ || is_shut_down_) return;
        if (method == "textDocument/didOpen") {
            const Json& document = params.at("textDocument");
            if (path_in(params).empty()) return;
            buffers_[path_in(params)] = {
                document.at("uri").get<std::string>(),
                std::make_shared<const std::string>(unified(document.at("text"))),
                version_in(document)};
        } else if (method == "textDocument/didChange") {
            return change(params);
        } else if (method == "textDocument/didClose") {
            buffers_.erase(path_in(params));
        } else if (method != "textDocument/didSave" &&
                   method != "workspace/didChangeWatchedFiles") {
            return;
        }
        analyser_->update(buffers_, true);
    }

    static std::string unified(const Json& text) {
        std::string lines = text.get<std::string>();
        detail::unify_line_breaks(lines);
        // An editor that sends a byte order mark counts it as a character.
        constexpr std::string_view mark = "\xEF\xBB\xBF";
        return lines.starts_with(mark) ? lines.replace(0, mark.size(), " ") : lines;
    }

    static std::int64_t version_in(const Json& document) {
        const auto version = document.find("version");
        return version != document.end() && version->is_number_integer()
                   ? version->get<std::int64_t>()
                   : 0;
    }

    void change(const Json& params) {
        const auto open = buffers_.find(path_in(params));
        if (open == buffers_.end()) return;
        std::string text = *open->second.text;
        for (const Json& edit : params.at("contentChanges")) {
            const bool is_whole = !edit.contains("range") || edit.at("range").is_null();
            const std::size_t begin = is_whole ? 0 : offset_of(text, edit.at("range").at("start"));
            const std::size_t end =
                is_whole ? text.size() : offset_of(text, edit.at("range").at("end"));
            text.replace(begin, std::max(begin, end) - begin, unified(edit.at("text")));
        }
        open->second.version = version_in(params.at("textDocument"));
        open->second.text = std::make_shared<const std::string>(std::move(text));
        analyser_->update(buffers_, false);
    }

    /// On the analyser's thread. An open file is told of after each edit, and others if they
    /// change.
    void publish(const Workspace& workspace, const std::string& failure) {
        if (!failure.empty()) return log(failure);
        auto by_file = workspace.diagnostics();
        for (const auto& named : workspace.buffers()) by_file.try_emplace(named.first);
        for (const auto& named : published_) by_file.try_emplace(named.first);
        for (const auto& [path, found] : by_file) {
            Json params{{"uri", workspace.uri(path)},
                        {"diagnostics", diagnostics_of(workspace, found)}};
            const auto open = workspace.buffers().find(path);
            if (open != workspace.buffers().end()) params["version"] = open->second.version;
            if (std::exchange(published_[path], params) != params) {
                transport_.send(
                    {{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
            }
        }
    }

    Transport transport_;
    Buffers buffers_;
    std::map<std::string, Json> published_;
    bool is_shut_down_ = false;
    std::unique_ptr<Analyser> analyser_;  ///< Last, since its thread uses the rest.
};

}  // namespace
}  // namespace language

int lsp(const Console& console) { return language::Server(console).run(); }

}  // namespace lw::cli
