#include "sources.hpp"

#include <pugixml.hpp>

#include <filesystem>
#include <fstream>

#include "data_files.hpp"
#include "file_names.hpp"
#include "level_finder.hpp"

namespace lw::cli {
namespace {

namespace fs = std::filesystem;

std::string head_of(const fs::path& file) {
    std::string head(std::size_t{1} << 16, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(head.data(), std::ssize(head));
    head.resize(static_cast<std::size_t>(stream.gcount()));
    return head;
}

class UnitSorter {
public:
    UnitSorter(const Sources& sources, Projects& projects, const UnitMaker& make,
               const Session::Report& report)
        : sources_(sources), projects_(projects), make_(make), report_(report) {
        LevelFinder finder;
        for (const auto& [path, kind] : sources) {
            if (kind == SourceKind::test) tests_[full_path(finder.level_of(path))].push_back(path);
        }
    }

    std::vector<std::shared_ptr<const Unit>> run() && {
        add_all(SourceKind::level);
        drop_slices();
        for (const SourceKind kind :
             {SourceKind::prefabs, SourceKind::script, SourceKind::test, SourceKind::steps})
            add_all(kind);
        return std::move(units_);
    }

private:
    void add_all(SourceKind wanted) {
        for (const auto& [path, kind] : sources_) {
            if (kind != wanted || covered_.contains(full_path(path))) continue;
            std::optional<Unit> unit = unit_for(path, projects_, report_);
            if (!unit) continue;
            if (kind >= SourceKind::test) {
                // One for a slice that a level has led to is played on that level.
                const auto owner = owners_.find(full_path(LevelFinder().level_of(path)));
                unit->levels =
                    owner != owners_.end() ? owner->second->levels : std::vector<std::string>();
                unit->tests = {path};
            } else {
                for (const std::string& level : unit->levels)
                    std::ranges::copy(tests_[full_path(level)], std::back_inserter(unit->tests));
            }
            const Unit& made = *units_.emplace_back(make_(*std::move(unit)));
            covered_.insert(made.files.begin(), made.files.end());
            for (const std::string& slice : made.slices) owners_.emplace(slice, &made);
        }
    }

    /// A slice may have come up before the level that leads to it.
    void drop_slices() {
        const auto is_slice = [&](const auto& unit) {
            return owners_.contains(full_path(unit->levels.front()));
        };
        const auto slices = std::ranges::stable_partition(units_, std::not_fn(is_slice));
        units_.erase(slices.begin(), slices.end());
        covered_.clear();
        owners_.clear();
        for (const auto& unit : units_) {
            covered_.insert(unit->files.begin(), unit->files.end());
            for (const std::string& slice : unit->slices) owners_.emplace(slice, unit.get());
        }
    }

    const Sources& sources_;
    Projects& projects_;
    const UnitMaker& make_;
    const Session::Report& report_;
    std::map<std::string, std::vector<std::string>> tests_;
    std::vector<std::shared_ptr<const Unit>> units_;
    std::set<std::string> covered_;
    std::map<std::string, const Unit*> owners_;
};

}  // namespace

SourceKind kind_of_source(const std::string& path, const std::function<std::string()>& head) {
    if (has_extension(path, {level_extension, ".slice.xml"})) return SourceKind::level;
    if (has_extension(path, {".prefab.xml"})) return SourceKind::prefabs;
    if (has_extension(path, {".script"})) return SourceKind::script;
    if (has_extension(path, {".play", moves_extension})) return SourceKind::test;
    if (has_extension(path, {".steps"})) return SourceKind::steps;
    if (is_data_file(path)) return SourceKind::data;
    if (!has_extension(path, {".xml"})) return SourceKind::other;
    // It need not be well-formed, but pugixml keeps what it has read.
    const std::string text = head();
    pugi::xml_document document;
    document.load_buffer(text.data(), text.size(), pugi::parse_minimal);
    const std::string_view root = document.document_element().name();
    if (root == "level") return SourceKind::level;
    return root == "prefab" || root == "prefabs" ? SourceKind::prefabs : SourceKind::other;
}

Sources find_sources(const std::string& folder, bool goes_down) {
    Sources sources;
    std::error_code error;
    for (fs::recursive_directory_iterator
             next(folder, fs::directory_options::skip_permission_denied, error),
         end;
         next != end; next.increment(error)) {
        const std::string name = next->path().filename().string();
        const bool is_hidden = name.starts_with('.') || name == "node_modules";
        if (is_hidden || !goes_down) next.disable_recursion_pending();
        if (is_hidden || !next->is_regular_file(error)) continue;
        const SourceKind kind = kind_of_source(name, [&] { return head_of(next->path()); });
        if (kind != SourceKind::other)
            sources.emplace(next->path().lexically_normal().generic_string(), kind);
    }
    // A file with two names would be checked, and edited, twice.
    const fs::path real_folder = fs::canonical(folder, error);
    std::erase_if(sources, [&](const auto& source) {
        if (!fs::is_symlink(source.first, error)) return false;
        const fs::path target =
            folder / fs::canonical(source.first, error).lexically_relative(real_folder);
        return sources.contains(target.lexically_normal().generic_string());
    });
    return sources;
}

void Unit::analyse() {
    documents = std::make_shared<const Documents>(setup, levels, tests);
    diagnostics = documents->diagnostics();
    for (const auto* given : {&levels, &tests}) {
        for (const std::string& path : *given) files.insert(full_path(path));
    }
    for (const auto& named : documents->sources()) files.insert(named.first);
    for (const detail::LevelPlan& slice : documents->analysed().slices) {
        if (!slice.files.empty()) slices.insert(full_path(slice.files.front()->name()));
    }
}

std::optional<Unit> unit_for(const std::string& level, Projects& projects,
                             const Session::Report& report) {
    std::optional<Setup> setup = projects.setup_for(level, report);
    if (!setup) return std::nullopt;
    const std::shared_ptr<const Project> project = projects.of(level);
    std::vector<std::string> levels;
    const auto add = [&](const std::string& path) {
        if (std::ranges::none_of(levels, std::bind_front(is_same_file, path)))
            levels.push_back(path);
    };
    std::ranges::for_each(setup->slices, add);
    std::ranges::for_each(project != nullptr ? project->all_with(level) : std::vector{level}, add);
    return Unit{std::move(levels), {}, *std::move(setup)};
}

std::vector<std::shared_ptr<const Unit>> sort_into_units(const Sources& sources, Projects& projects,
                                                         const UnitMaker& make,
                                                         const Session::Report& report) {
    return UnitSorter(sources, projects, make, report).run();
}

}  // namespace lw::cli
