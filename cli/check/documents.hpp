#pragma once

#include <deque>
#include <set>

#include "data_parts.hpp"
#include "session.hpp"
#include "test_files.hpp"

namespace lw::cli {

/// A component that a playthrough or a moves file names, and perhaps one of its channels.
struct StepLink {
    detail::Where name;
    analysis::Part* part;  ///< Null if it is not known. A spawned one has one like it.
    detail::Where channel_place = {};
    analysis::Channel* channel = nullptr;
};

/// A parameter that a `spawn` step gives.
struct StepArgument {
    detail::Where name;
    const detail::PrefabDefinition* prefab;
};

/// Levels that belong together, with their playthroughs and moves files, read and analysed. No
/// scene is made.
class Documents {
public:
    /// The outermost level is the first. There may be none.
    Documents(const Setup& setup, const std::vector<std::string>& levels,
              const std::vector<std::string>& tests);
    Documents(const Documents&) = delete;
    Documents& operator=(const Documents&) = delete;
    ~Documents() = default;

    [[nodiscard]] analysis::Analysis& analysed() const { return *analysis_; }
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
    /// All that has been read, by full path.
    [[nodiscard]] const std::map<std::string, const detail::SourceFile*>& sources() const {
        return sources_;
    }
    [[nodiscard]] const std::vector<StepLink>& step_links() const { return step_links_; }
    [[nodiscard]] const std::vector<StepArgument>& step_arguments() const {
        return step_arguments_;
    }
    /// Where the moves files declare their rooms.
    [[nodiscard]] const std::vector<detail::Where>& rooms() const { return rooms_; }

private:
    class StepChecker;

    void add(const std::vector<Diagnostic>& found);
    void note(const detail::SourceFile* source);
    void note_what_it_brings(const TestFiles& test);
    void check_steps(TestFiles& test);

    Options options_;
    Schema schema_;
    detail::EngineFunctions functions_;
    detail::Files files_{options_, functions_};
    DataParts data_parts_;
    analysis::Setting setting_{files_, options_.limits, schema_};
    std::deque<detail::LevelPlan> plans_;
    std::deque<TestFiles> tests_;
    std::unique_ptr<analysis::Analysis> analysis_;

    std::vector<StepLink> step_links_;
    std::vector<StepArgument> step_arguments_;
    std::vector<detail::Where> rooms_;
    std::map<std::string, const detail::SourceFile*> sources_;
    std::vector<Diagnostic> diagnostics_;
};

/// Whether it is the source of the presets, which is on no disk.
bool is_preset_file(const detail::SourceFile& file);

/// Tells whether a diagnostic is new, since levels share prefabs, and a load repeats the analysis.
class SeenDiagnostics {
public:
    bool is_new(const Diagnostic& found);
    /// Whether one of that code has been on its line.
    [[nodiscard]] bool has_one_like(const Diagnostic& found) const;

private:
    using Line = std::pair<std::string, std::size_t>;

    std::set<std::tuple<Line, std::size_t, std::string, std::string>> seen_;
    std::set<std::pair<Line, std::string>> codes_;
};

}  // namespace lw::cli
