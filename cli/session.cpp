#include "session.hpp"

#include <algorithm>
#include <filesystem>

#include <levelwire/stock.hpp>

#include "file_names.hpp"
#include "function_stand_ins.hpp"

namespace lw::cli {
namespace {

Options options_for(std::string_view level, const Setup& setup) {
    // A script alone does not say what its names are, so no schema can hold them.
    const bool is_script = has_extension(level, {".script"});
    return {.seed = setup.seed,
            .root = setup.root,
            .read_file = setup.read_file,
            .fallback_type =
                setup.schema && !is_script ? setup.schema->fallback_type : StandIns::open_type,
            .invent_components = is_script,
            .native_code = !setup.interprets};
}

}  // namespace

std::string Setup::from_root(const std::string& path) const {
    namespace fs = std::filesystem;
    if (root.empty()) return path;
    // The file itself may be a link, which keeps its own name and folder.
    std::error_code error;
    const fs::path whole = fs::absolute(path, error);
    const fs::path folder = fs::relative(whole.parent_path(), root, error);
    return (folder.empty() ? whole : folder / whole.filename()).lexically_normal().generic_string();
}

std::optional<DataFile> Setup::read_data(const std::string& path,
                                         std::vector<Diagnostic>& found) const {
    return Scene({.root = root}).read_data(from_root(path), found);
}

Session::Session(const std::string& level, const Setup& setup, Report report,
                 std::function<void(const std::string&)> transcript)
    : setup_(setup),
      scene_(options_for(level, setup)),
      stand_ins_(scene_, std::move(transcript), setup.traces_nodes),
      report_(std::move(report)),
      diagnostics_(scene_.on_diagnostic([this](const Diagnostic& found) { count(found); })) {
    setup.schema ? stand_ins_.define(*setup.schema) : stand_ins_.define_stock();
    if (setup.schema) define_function_stand_ins(scene_, *setup.schema);
    stock::define_presets(scene_);
    for (const std::string& slice : setup.slices) {
        // So that each of `check *.xml --with shared.xml` can be checked, the shared one too.
        std::error_code not_on_disk;
        if (!std::filesystem::equivalent(slice, level, not_on_disk))
            files_.push_back(scene_.read(setup.from_root(slice)));
    }
    files_.push_back(scene_.read(setup.from_root(level)));
}

bool Session::load() {
    const auto is_good = [](const Level& loaded) { return bool(loaded); };
    return is_loaded_ = std::ranges::all_of(scene_.load_together(files_), is_good);
}

void Session::play(Playthrough& playthrough, const std::string& steps, std::istream& in) {
    const auto start = [this] { return load(); };
    steps == "-" ? playthrough.play(in, "<stdin>", start)
                 : playthrough.play(setup_.from_root(steps), start);
}

void Session::count(const Diagnostic& diagnostic) {
    if (diagnostic.severity == Diagnostic::Severity::error) ++errors_;
    report_(diagnostic);
}

}  // namespace lw::cli
