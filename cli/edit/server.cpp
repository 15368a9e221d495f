// `edit`: serves the editor's page and its requests to the user's own browser.

#include <fmt/format.h>
#include <httplib.h>

#include <filesystem>
#include <mutex>
#include <random>
#include <thread>

#include "commands.hpp"
#include "editor_api.hpp"
#include "system.hpp"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto loopback = "127.0.0.1";
// With a charset, httplib does not compress these types, which would take longer than sending them.
constexpr auto json_type = "application/json; charset=utf-8";
constexpr auto script_type = "application/javascript; charset=utf-8";

/// Beside the program in a build folder, or else where a package has it. "" if it is in neither.
fs::path find_page() {
    std::error_code error;
    const fs::path home = program_file().parent_path();
    for (const fs::path& folder : {home / "editor", home / LEVELWIRE_EDITOR_FROM_PROGRAM}) {
        if (!home.empty() && fs::exists(folder / "index.html", error)) return folder;
    }
    return {};
}

std::string random_token() {
    std::random_device device;
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", device(), device(), device(), device());
}

/// It takes as long wherever they differ, so that a guess learns nothing.
bool starts_with_secret(std::string_view text, std::string_view secret) {
    if (text.size() < secret.size()) return false;
    int difference = 0;
    for (std::size_t at = 0; at < secret.size(); ++at) difference |= text[at] ^ secret[at];
    return difference == 0;
}

void open_in_browser(const std::string& address) {
    // Some browsers do not return until they are closed. The address has nothing to escape.
    std::thread([command = browser_command(address)] {
        // NOLINTNEXTLINE(bugprone-command-processor)
        if (std::system(command.c_str()) != 0)
            std::cerr << "No browser has opened. Open that address in one.\n";
    }).detach();
}

class EditorServer {
public:
    EditorServer(EditorApi& api, const fs::path& page) : api_(api) {
        // By default another program could bind the same port, and be given some of the requests.
        server_.set_socket_options([](socket_t /*socket*/) {});
        server_.set_tcp_nodelay(true);
        server_.set_keep_alive_max_count(1);
        server_.set_payload_max_length(4 * ProjectFolder::largest_file);
        server_.set_default_headers({{"Content-Security-Policy",
                                      "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                      "form-action 'none'; frame-ancestors 'none'"},
                                     {"Referrer-Policy", "same-origin"},
                                     {"X-Content-Type-Options", "nosniff"},
                                     {"Cache-Control", "no-store"}});
        server_.set_pre_routing_handler(
            [this](const httplib::Request& request, httplib::Response& response) {
                if (is_from_own_page(request)) return httplib::Server::HandlerResponse::Unhandled;
                response.status = 403;
                response.set_content("Use the address that `levelwire edit` has printed.\n",
                                     "text/plain");
                return httplib::Server::HandlerResponse::Handled;
            });
        server_.set_file_extension_and_mimetype_mapping("js", script_type);
        server_.set_mount_point(prefix_, page.generic_string());
        server_.Post(prefix_ + "api/([a-z]{1,20})",
                     [this](const httplib::Request& request, httplib::Response& response) {
                         answer(request, response);
                     });
    }

    /// The page's address, or "" if there is no port to be had.
    std::string bind() {
        const int port = server_.bind_to_any_port(loopback);
        host_ = fmt::format("{}:{}", loopback, port);
        return port < 0 ? "" : "http://" + host_ + prefix_;
    }

    /// Until the program is stopped.
    bool serve() { return server_.listen_after_bind(); }

private:
    /// The host is checked since any site can point its own name at this machine.
    [[nodiscard]] bool is_from_own_page(const httplib::Request& request) const {
        return starts_with_secret(request.path, prefix_) &&
               request.get_header_value("Host") == host_ &&
               (!request.has_header("Origin") ||
                request.get_header_value("Origin") == "http://" + host_);
    }

    void answer(const httplib::Request& request, httplib::Response& response) {
        Message reply;
        try {
            const std::scoped_lock lock(api_mutex_);
            reply = api_.answer(request.matches[1].str(), parse_request(request.body));
        } catch (const BadRequest& fault) {
            response.status = 400;
            reply = {{"error", fault.what()}};
        }
        response.set_content(one_line(reply), json_type);
    }

    EditorApi& api_;
    std::mutex api_mutex_;
    std::string prefix_ = '/' + random_token() + '/';
    std::string host_;
    httplib::Server server_;
};

}  // namespace

int edit(const Request& request, const Console& console) {
    const auto fail = [&](const char* code, const std::string& file, const std::string& message,
                          const std::string& hint = {}) {
        console.print(error_of(code, file, message, hint));
        return failure;
    };
    const std::string given = request.paths.empty() ? "." : request.paths[0];
    std::error_code error;
    const fs::path real = fs::canonical(given, error);
    if (error) return fail("LW0001", given, "cannot open this: " + error.message());
    const bool is_folder = fs::is_directory(real, error);
    const fs::path own_folder = is_folder ? real : real.parent_path();
    const fs::path folder =
        request.setup.root.empty() ? own_folder : fs::canonical(request.setup.root);
    const std::string first_file =
        is_folder ? "" : real.lexically_relative(folder).generic_string();

    EditorApi api(folder, first_file, request.setup);
    try {
        if (!is_folder) api.answer("open", {{"path", first_file}});
    } catch (const BadRequest& fault) {
        return fail("LW0705", given, fault.what());
    }
    const fs::path page = find_page();
    if (page.empty())
        return fail("LW0705", "", "the editor's page has not been built", "`./dev edit` builds it");

    EditorServer server(api, page);
    const std::string address = server.bind();
    if (address.empty()) return fail("LW0705", "", "cannot listen on 127.0.0.1");
    console.out << address << '\n' << std::flush;
    console.err << "The editor is at that address until you press Ctrl+C.\n";
    if (request.opens_browser) open_in_browser(address);
    return server.serve() ? success : failure;
}

}  // namespace lw::cli
