// `check`: the analysis, and then each level's start-up.

#include <filesystem>

#include "data_files.hpp"
#include "exploration.hpp"
#include "file_names.hpp"
#include "level_finder.hpp"
#include "sources.hpp"

namespace lw::cli {
namespace {

class Checker {
public:
    Checker(const Request& request, const Session::Report& report)
        : request_(request), projects_(request.setup), report_(report) {}

    int run() {
        for (const std::string& path : request_.paths) {
            std::error_code missing;
            path_ = path;
            std::filesystem::is_directory(path, missing) ? check_folder(path) : check_file(path);
        }
        return status_;
    }

private:
    void tell(Diagnostic found) {
        status_ = failure;
        // Code scanning refuses all results if one is in no file.
        if (found.place.file.empty()) found.place.file = path_;
        if (seen_.is_new(found)) report_(found);
    }

    /// The analysis has the last word on names, since it knows the slices that are yet to come.
    void tell_unless_analysed(Diagnostic found) {
        if (found.place.file.empty()) found.place.file = path_;
        if (found.code != spelling_of(detail::code::unknown_name) && !analysed_.has_one_like(found))
            tell(std::move(found));
    }

    std::shared_ptr<const Unit> analysed(Unit unit) {
        auto& known = units_[{unit.levels, unit.tests}];
        if (known != nullptr) return known;
        unit.analyse();
        // A scene is about to need the room.
        unit.documents.reset();
        return known = std::make_shared<const Unit>(std::move(unit));
    }

    void tell_of(const Unit& unit) {
        for (Diagnostic found : unit.diagnostics) {
            if (found.place.file.empty()) found.place.file = path_;
            analysed_.is_new(found);
            tell(std::move(found));
        }
    }

    static bool has_errors(const Unit& unit) {
        return std::ranges::count(unit.diagnostics, Diagnostic::Severity::error,
                                  &Diagnostic::severity) != 0;
    }

    void start_up(const std::string& level, const Unit& unit) {
        const auto setup = projects_.setup_for(level, teller_);
        // A slice would miss the prefabs of a level that has failed to load.
        if (setup && (setup->slices.empty() || !has_errors(unit)))
            Session(level, *setup, later_teller_).load();
    }

    void check_moves_file(const std::string& moves) {
        Request request = request_;
        if (auto setup = projects_.setup_for(LevelFinder().level_of(moves), teller_)) {
            request.setup = *std::move(setup);
            check_moves(moves, request, later_teller_);
        }
    }

    void check_file(const std::string& path) {
        std::error_code missing;
        if (std::filesystem::path(path).filename() == project_file_name &&
            std::filesystem::exists(path, missing))
            return void(projects_.setup_for(path, teller_));
        if (is_data_file(path)) {
            if (const auto setup = projects_.setup_for(path, teller_))
                read_data_file(path, *setup, teller_);
            return;
        }
        if (has_extension(path, {moves_extension})) return check_moves_file(path);
        const bool is_playthrough = has_extension(path, {".play"});
        const bool is_included = has_extension(path, {".steps"});
        std::optional<Unit> unit =
            unit_for(is_playthrough ? LevelFinder().level_of(path) : path, projects_, teller_);
        if (!unit) return;
        if (is_playthrough || is_included) unit->tests = {path};
        if (is_included) unit->levels.clear();
        const std::shared_ptr<const Unit> result = analysed(*std::move(unit));
        tell_of(*result);
        if (!is_playthrough && !is_included) start_up(path, *result);
    }

    void check_folder(const std::string& folder) {
        const Sources sources = find_sources(folder);
        if (std::ranges::all_of(
                sources, [](const auto& source) { return source.second == SourceKind::data; }) &&
            !check_data(sources, {})) {
            return tell(error_of("LW0702", folder, "there is nothing to check here",
                                 "a level is a `NAME.level.xml`"));
        }
        std::set<std::string> covered;
        for (const auto& unit : sort_into_units(
                 sources, projects_, std::bind_front(&Checker::analysed, this), teller_)) {
            path_ = (unit->levels.empty() ? unit->tests : unit->levels).front();
            tell_of(*unit);
            covered.insert(unit->files.begin(), unit->files.end());
            for (const std::string& level : unit->levels) start_up(path_ = level, *unit);
            for (const std::string& test : unit->tests) {
                if (has_extension(test, {moves_extension}) && !has_errors(*unit))
                    check_moves_file(path_ = test);
            }
        }
        check_data(sources, covered);
    }

    /// Those that no level names. False if none is one of ours.
    bool check_data(const Sources& sources, const std::set<std::string>& covered) {
        bool has_any = false;
        for (const auto& [path, kind] : sources) {
            if (kind != SourceKind::data || covered.contains(full_path(path))) continue;
            std::vector<Diagnostic> ignored;
            const auto file = request_.setup.read_data(path, ignored);
            if (!file || !is_of_levelwire(*file)) continue;
            check_file(path_ = path);
            has_any = true;
        }
        return has_any;
    }

    const Request& request_;
    Projects projects_;
    const Session::Report& report_;
    const Session::Report teller_ = std::bind_front(&Checker::tell, this);
    const Session::Report later_teller_ = std::bind_front(&Checker::tell_unless_analysed, this);
    std::map<std::pair<std::vector<std::string>, std::vector<std::string>>,
             std::shared_ptr<const Unit>>
        units_;
    SeenDiagnostics seen_;
    SeenDiagnostics analysed_;
    std::string path_;
    int status_ = success;
};

}  // namespace

int check(const Request& request, const Session::Report& report) {
    return Checker(request, report).run();
}

}  // namespace lw::cli
