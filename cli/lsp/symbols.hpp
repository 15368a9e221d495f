#pragma once

#include "workspace.hpp"

namespace lw::cli::language {

/// A stretch of a file that spells the name of something, and nothing else.
struct Occurrence {
    enum class Kind { component, variable, port, parameter, prefab };

    Kind kind;
    const detail::SourceFile* file;
    detail::Span span;
    const std::string* path;  ///< Null in the presets, which are in no file of the user's.
    bool is_declaration = false;
    bool is_in_double_quotes = false;  ///< Those of an attribute that holds a script.
};

/// Which occurrences belong together, across all of a workspace. One in a prefab may mean another
/// component in each level, and then those belong together too.
class Symbols {
public:
    explicit Symbols(const Workspace& workspace);

    /// Null if there is none. An offset at its end counts as in it.
    [[nodiscard]] const Occurrence* at(const std::string& path, std::size_t offset) const;
    /// It is among them. They are in the order of their files.
    [[nodiscard]] std::vector<const Occurrence*> all_like(const Occurrence& occurrence) const;
    /// A place that may mean the same as it, or something else. Null if there is none.
    [[nodiscard]] const detail::Where* doubt_about(const Occurrence& occurrence) const;

    // For making the index.

    using Number = std::size_t;

    /// The same stretch has the same number, whichever level has read it.
    Number add(Occurrence::Kind kind, detail::Where where, bool is_declaration = false);
    /// Gives the number of the use.
    Number refer(Occurrence::Kind kind, detail::Where use, detail::Where declaration);
    /// It does nothing unless the prefab has the parameter that is spelt there.
    void refer_to_parameter(detail::Where use, const detail::PrefabDefinition& prefab);
    void note_double_quotes(Number number) { occurrences_[number].is_in_double_quotes = true; }
    /// The name there also means something that cannot be renamed, such as an engine's channel.
    void add_foreign(detail::Where where) {
        foreign_.try_emplace({path_of(where.file), where.span.begin}, where);
    }
    void add_doubt(Occurrence::Kind kind, const std::string& name, detail::Where where) {
        doubts_.try_emplace({kind, name}, where);
    }

private:
    [[nodiscard]] Number root_of(Number number) const;
    const std::string* path_of(const detail::SourceFile* file);

    std::set<std::string> paths_;
    std::map<const detail::SourceFile*, const std::string*> path_by_file_;
    std::vector<Occurrence> occurrences_;
    mutable std::vector<Number> parents_;
    std::map<std::pair<const std::string*, std::uint32_t>, Number> numbers_;
    std::map<std::pair<Occurrence::Kind, std::string>, detail::Where> doubts_;
    std::map<std::pair<const std::string*, std::uint32_t>, detail::Where> foreign_;
};

/// Declarations, overrides, parameters and variables, which the files alone decide.
void index_declarations(const Documents& documents, Symbols& symbols);
/// The uses of components, ports and prefabs.
void index_uses(const Documents& documents, Symbols& symbols);

}  // namespace lw::cli::language
