#pragma once

#include <map>
#include <memory>

#include <levelwire/data_file.hpp>

#include "analysis/analysis.hpp"
#include "kit/mention.hpp"

// Tells the analysis what the files, rules and steps of stock components say. They are read by the
// components' own readers.
namespace lw::cli {

namespace analysis = detail::analysis;

/// What all the components with one file, or with the same rules or steps, have in common.
struct DataDescription {
    struct Understood {
        std::string input;
        std::string_view as;
        const analysis::Words* words;
    };

    std::vector<std::pair<std::string, std::string_view>> inputs = {};  ///< With their types.
    std::vector<std::pair<std::string, analysis::Sort>> outputs = {};
    std::vector<Understood> understood = {};
    std::vector<analysis::Mention> mentions = {};
};

/// A file that is being described.
struct DataSource {
    const detail::SourceFile& source;
    const DataFile& file;
    analysis::Sorts& sorts;
    std::vector<Diagnostic>& diagnostics;

    /// Finds where its name stands, which is after the key that the spot has.
    [[nodiscard]] analysis::Mention placed(const kit::Mention& mention) const;
};

// Each gives nothing for a file with errors. These exist only if their system is built.
std::optional<DataDescription> describe_machine(const DataSource& in);
std::optional<DataDescription> describe_inline_machine(const analysis::Part& machine,
                                                       analysis::Analysis& all);
std::optional<DataDescription> describe_rules(const DataSource& in);
std::optional<DataDescription> describe_dialogue(const DataSource& in);
std::optional<DataDescription> describe_visual_script(const DataSource& in);

class DataParts {
public:
    void describe(analysis::Part& part, analysis::Analysis& all);

private:
    const std::optional<DataDescription>& of_file(const analysis::Part& part,
                                                  const detail::SourceFile& source,
                                                  analysis::Analysis& all);

    std::map<std::pair<const detail::SourceFile*, const detail::TypeSchema*>,
             std::optional<DataDescription>>
        files_;
};

}  // namespace lw::cli
