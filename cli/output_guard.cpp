#include "output_guard.hpp"

#include <pugixml.hpp>

#include <filesystem>

#include "data_files.hpp"
#include "file_names.hpp"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

bool is_read_by(const Request& request, const std::string& output) {
    const auto is_output = [&](const std::string& input) {
        std::error_code missing;
        return fs::equivalent(input, output, missing);
    };
    return std::ranges::any_of(request.paths, is_output) ||
           std::ranges::any_of(request.setup.slices, is_output) ||
           is_output(request.steps.value_or("")) || is_output(request.schema.value_or(""));
}

bool is_named_like_source(const std::string& path) {
    return is_data_file(path) || has_extension(path, {level_extension, ".prefab.xml", ".script",
                                                      ".play", ".moves", ".save"});
}

/// A level may have any name. It need not be well-formed, but pugixml keeps what it has read.
bool holds_level(const std::string& path) {
    pugi::xml_document document;
    document.load_file(path.c_str(), pugi::parse_minimal);
    const std::string_view root = document.document_element().name();
    return root == "level" || root == "prefab" || root == "prefabs";
}

}  // namespace

std::optional<Diagnostic> check_output(const Request& request, const std::string& output) {
    std::error_code missing;
    const bool exists = fs::is_regular_file(output, missing);
    const char* reason = nullptr;
    if (exists && is_read_by(request, output)) {
        reason = "this command reads it";
    } else if (exists && holds_level(output)) {
        reason = "it holds a level or a prefab";
    } else if (is_named_like_source(output) ||
               is_named_like_source(fs::canonical(output, missing).generic_string())) {
        reason = "its extension is that of a file that levelwire reads";
    }
    if (reason == nullptr) return std::nullopt;
    return error_of("LW0006", output, std::string("the output cannot go into this file: ") + reason,
                    "give the output another name");
}

}  // namespace lw::cli
