#pragma once

#include <functional>
#include <memory>
#include <set>

#include "documents.hpp"
#include "project.hpp"

// A folder's files, sorted into what is analysed together.
namespace lw::cli {

enum class SourceKind { level, prefabs, script, test, steps, data, other };

/// `head` gives the start of the text, and is asked only where the name does not tell.
SourceKind kind_of_source(const std::string& path, const std::function<std::string()>& head);

using Sources = std::map<std::string, SourceKind>;

/// It leaves out hidden folders and `node_modules`.
Sources find_sources(const std::string& folder, bool goes_down = true);

/// What is analysed together, and what has come of it.
struct Unit {
    std::vector<std::string> levels;  ///< The outermost first.
    std::vector<std::string> tests;
    Setup setup;

    std::set<std::string> files = {};   ///< All that it has read, by full path.
    std::set<std::string> slices = {};  ///< Those that only a `slice` has led to.
    std::vector<Diagnostic> diagnostics = {};
    std::shared_ptr<const Documents> documents = {};

    /// Fills in the rest.
    void analyse();
};

/// Gives it analysed, or one like it that has been.
using UnitMaker = std::function<std::shared_ptr<const Unit>(Unit)>;

/// Nothing if its project has faults.
std::optional<Unit> unit_for(const std::string& level, Projects& projects,
                             const Session::Report& report);

/// Each file is in at least one, apart from data files. A slice, a prefab file or a script is only
/// with the levels that name it, if any do.
std::vector<std::shared_ptr<const Unit>> sort_into_units(const Sources& sources, Projects& projects,
                                                         const UnitMaker& make,
                                                         const Session::Report& report);

}  // namespace lw::cli
