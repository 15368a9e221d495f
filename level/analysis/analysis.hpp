#pragma once

#include <deque>
#include <functional>
#include <set>

#include "lint/findings.hpp"
#include "lint/terms.hpp"
#include "part.hpp"

// What can be known of levels from their files alone. `check`, the language server and
// `Scene::lint` all use it.
namespace lw::detail::analysis {

class Analysis;

/// What the levels are analysed against. It must outlive the analysis.
struct Setting {
    const Files& files;
    const Limits& limits;
    const Schema& schema;
    PrefabCatalog prefabs = {};
    /// Whether a name that nothing has is a stand-in, as in a script with no level.
    bool invents_names = false;
    /// Gives a stock component the channels and the mentions of its file, rules or steps.
    std::function<void(Part&, Analysis&)> describe = {};
    /// What playthroughs bring: slices, each with the step that loads it, and names.
    std::vector<std::pair<std::string, Where>> loaded_levels = {};
    std::set<std::string> spawned_names = {};
    /// The components of a running scene, by name.
    std::vector<std::pair<std::string_view, const TypeSchema*>> others = {};
};

struct Script {
    explicit Script(ScriptText text) : written(std::move(text)) {}
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script() = default;

    ScriptText written;
    Terms terms{written};
    bool is_own = false;  ///< And no preset's, or another level's that only the scene knows.
    std::map<std::uint32_t, Sort> constants;
};

/// What a term stands for in one use of its script.
struct Meaning {
    Part* part = nullptr;
    Channel* channel = nullptr;  ///< Of a source or a pipe.
    const Sort* constant = nullptr;
};

/// A level's script, or a prefab's in one instance.
struct Use {
    Script* script;
    Part* instance;
    std::size_t level;
    std::vector<Meaning> meanings = {};

    [[nodiscard]] const Terms& terms() const { return script->terms; }
    [[nodiscard]] bool is_sample() const { return instance != nullptr && instance->is_sample; }
    [[nodiscard]] Where where(const Term& term) const;
    Report::Entry warn(Findings& findings, Code code, const Term& term, std::string message) const;
};

struct Level {
    const LevelPlan* plan;
    bool is_given;  ///< And not found through a `slice`.
    std::shared_ptr<const PrefabSet> prefabs = {};
    Expansion expansion = {};
    Expansion samples = {};
    std::deque<ComponentPlan> sample_plans = {};
};

class Analysis {
public:
    /// The plans may have errors, which are not repeated here. They must outlive this.
    Analysis(const Setting& setting, const std::vector<const LevelPlan*>& plans);
    Analysis(const Analysis&) = delete;
    Analysis& operator=(const Analysis&) = delete;
    ~Analysis() = default;

    /// What a name means that is written in that scope of that level. Null if nothing has it.
    [[nodiscard]] Part* find(std::string name, const InstanceScope* scope, std::size_t level) const;
    /// For a whole name.
    [[nodiscard]] Part* find(std::string_view name, std::size_t level) const;
    /// Whether a whole name that nothing has may yet be meant: a spawn's, or one in a broken file.
    [[nodiscard]] bool may_come(std::string_view name, const Part* instance) const;
    /// As it would be written in that scope, or "".
    [[nodiscard]] std::string similar_name(std::string_view name, const InstanceScope* scope) const;
    [[nodiscard]] const TypeSchema* find_type(std::string_view name) const;
    /// Null if it cannot be read, which is reported.
    const SourceFile* open_data(const Property& path);

    /// One for each term.
    std::vector<Sort> infer(const Use& use);

    const Setting& in;
    PrefabCatalog prefabs;
    std::deque<Level> levels;
    std::deque<LevelPlan> slices;
    std::map<std::string, std::shared_ptr<const SourceFile>> data_files;
    std::deque<Part> parts;
    std::multimap<std::string_view, Part*> by_name;
    std::deque<Script> scripts;
    std::deque<Use> uses;
    Sorts sorts;
    std::deque<Sort> arguments;

    std::set<const PrefabDefinition*> spawned_prefabs;
    std::set<std::string, std::less<>> spawned_names;
    /// The inputs that pipes deliver to whose target is computed.
    std::set<std::string, std::less<>> loose_inputs;
    /// Of all types, once a lint has needed them.
    std::map<Direction, std::optional<Words>> all_channels;
    bool lacks_components = false;  ///< A file is beyond reading.
    bool lacks_pipes = false;       ///< Or a statement is.

    Report faults;      ///< What a load or a start-up would find too.
    Findings findings;  ///< The traps.
};

// The passes, in their order.

/// Writes out the levels, with their slices and a sample of each prefab that is not placed.
void add_levels(Analysis& all, const std::vector<const LevelPlan*>& plans);
/// Finds a part's type, checks its properties, and gives it its channels.
void describe(Part& part, Analysis& all);
void describe_stock(Part& part, Analysis& all);
void resolve_mentions(Analysis& all);
void find_members(Analysis& all);
void resolve_links(Analysis& all);
void join_groups(Analysis& all);
void infer_channels(Analysis& all);

/// Whether a pipe that the analysis cannot follow may deliver to it.
bool is_fed_loosely(const Channel& input, const Analysis& all);
/// For a name that nothing has, in a script or a property.
void report_unknown_name(std::string_view name, const InstanceScope* scope, bool is_in_script,
                         Report::Entry entry, const Analysis& all);
void report_unknown_channel(Part& part, Direction direction, std::string_view channel, Code code,
                            Where where, Report& report);

}  // namespace lw::detail::analysis
