#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "code_store.hpp"
#include "compile/program.hpp"
#include "compile/threshold.hpp"

namespace lw::detail {

/// One list, and the nodes from `first` up to `end` that it may touch.
struct Run {
    std::uint32_t code;
    std::uint32_t first;
    std::uint32_t end;
    std::uint32_t pipes;
};

/// What one value sets off in a program: runs that do not depend on each other, in order. The value
/// is a link's payload, or that of a node.
struct Routine {
    std::vector<Run> runs;  ///< One with no code is left to the rules.
    std::vector<std::pair<std::uint32_t, Threshold>> thresholds;  ///< With their runs.
    bool is_plain = false;  ///< Each run has a list, and none fans out.
};

/// Runs that share nodes, as one list for when they are in one wave.
struct JointRun {
    struct Source {
        std::uint32_t node;
        std::uint32_t run;  ///< Whose payload it takes.
    };

    std::vector<std::uint32_t> firsts;  ///< The first node of each of those runs.
    std::vector<Source> sources;
    Run run;  ///< With no code, it is left to the rules.
};

/// A program in one scene: its texts as symbols, and the lists that have been written for it.
struct LoadedProgram {
    /// A list that is a whole wave.
    struct Whole {
        std::uint32_t code = 0;  ///< 0 if it has not been tried, and `no_list` if there is none.
        std::uint32_t last_node = 0;
    };

    struct LinkCode {
        Whole whole;
        std::unique_ptr<Routine> routine;
    };

    static constexpr std::uint32_t no_list = UINT32_MAX;

    std::shared_ptr<const Program> program;
    std::weak_ptr<const std::uint32_t> use;
    bool is_in_prefab = false;
    std::vector<Symbol> channels;
    std::size_t longest_channel = 0;
    std::vector<Value> constants;  ///< In a prefab: for each start-up step that emits a literal.

    /// Empty until it is needed. In a level's own script, most outputs remember their lists alone.
    std::vector<LinkCode> link_code;
    std::map<std::uint32_t, Routine> necks;
    std::vector<JointRun> joint_runs;
    HashIndex joint_numbers;  ///< Each place among them plus one.
    CodeStore::Uses lists;
    std::size_t spare = 0;  ///< See `Lists`.
    std::size_t joint_spare = 0;
    bool has_refused = false;
};

/// The programs of one scene, by the numbers that its world has for them.
class Programs {
public:
    /// A program's number. The program stays for as long as a copy of this lives, which may be
    /// longer than the scene does.
    using Use = std::shared_ptr<const std::uint32_t>;

    Programs(Texts& texts, const EngineFunctions& functions)
        : texts_(texts), functions_(functions) {}

    Use load(const CompiledScript& script, bool is_in_prefab);
    /// Frees those that nothing uses any more.
    void tidy();
    void mark() const;
    [[nodiscard]] std::size_t bytes() const;

    [[nodiscard]] LoadedProgram& operator[](std::uint32_t number) const { return *loaded_[number]; }
    [[nodiscard]] const EngineFunctions& functions() const { return functions_; }
    [[nodiscard]] CodeStore& code() { return code_; }
    [[nodiscard]] const CodeStore& code() const { return code_; }

    /// What a start-up step emits, if its constant is that text.
    Value constant_of(Value text, StartStep::Kind kind) const;
    Value literal_of(const CompiledScript& script, const StartStep& step);

private:
    CodeStore code_;
    Texts& texts_;
    const EngineFunctions& functions_;
    std::vector<std::unique_ptr<LoadedProgram>> loaded_;
    std::vector<std::uint32_t> free_numbers_;
    std::unordered_map<const Program*, std::uint32_t> numbers_;
    /// It has room for all, since a destructor adds to it.
    std::shared_ptr<std::vector<std::uint32_t>> released_ =
        std::make_shared<std::vector<std::uint32_t>>();
    std::string unquoted_;
};

}  // namespace lw::detail
