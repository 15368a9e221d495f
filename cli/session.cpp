#include "session.hpp"

#include <algorithm>
#include <filesystem>
#include <ostream>

#include <levelwire/stock.hpp>

namespace lw::cli {
namespace {

Options options_for(std::string_view level, const std::optional<Schema>& schema) {
    // A script alone does not say what its names are, so no schema can hold them.
    const bool is_script = level.ends_with(".script");
    return {.fallback_type = schema && !is_script ? schema->fallback_type : StandIns::open_type,
            .invent_components = is_script};
}

}  // namespace

Session::Session(std::string_view level, const std::optional<Schema>& schema,
                 std::ostream* transcript, std::function<void(const Diagnostic&)> report)
    : scene_(options_for(level, schema)), stand_ins_(scene_, [transcript](const std::string& line) {
          if (transcript != nullptr) *transcript << line << '\n';
      }) {
    diagnostics_ =
        scene_.on_diagnostic([this, report = std::move(report)](const Diagnostic& diagnostic) {
            ++(diagnostic.severity == Diagnostic::Severity::error ? errors_ : warnings_);
            report(diagnostic);
        });
    schema ? stand_ins_.define(*schema) : stand_ins_.define_stock();
    stock::define_presets(scene_);
}

bool Session::load(const std::string& level, const std::vector<std::string>& slices) {
    std::vector<LevelFile> files;
    for (const std::string& slice : slices) {
        // So that each of `check *.xml --with shared.xml` can be checked, the shared one too.
        std::error_code not_on_disk;
        if (!std::filesystem::equivalent(slice, level, not_on_disk))
            files.push_back(scene_.read(slice));
    }
    files.push_back(scene_.read(level));
    return std::ranges::all_of(scene_.load_together(files),
                               [](const Level& loaded) { return bool(loaded); });
}

}  // namespace lw::cli
