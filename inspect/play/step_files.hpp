#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "files.hpp"
#include "playthrough_reader.hpp"

namespace lw::detail {

/// One playthrough's file, read.
struct StepFile {
    std::shared_ptr<const SourceFile> file;
    std::string beside;  ///< A path in the folder that its steps name files from.
    std::vector<Step> steps = {};
    std::map<const Step*, const StepFile*> included = {};
    std::size_t bytes =
        0;  ///< With what it includes, as often as it does. 0 while it is being read.
};

/// Reads a playthrough and all that it includes, each file once. It reports what is wrong with
/// them.
class StepFiles {
public:
    StepFiles(const Files& files, const Limits& limits, Report& report)
        : files_(files), limits_(limits), report_(report) {}

    const StepFile& read(std::shared_ptr<const SourceFile> file, std::string beside,
                         std::size_t depth = 0);
    /// By their real paths.
    [[nodiscard]] const std::map<std::string, StepFile>& all() const { return by_path_; }

private:
    /// Null if it cannot be played.
    const StepFile* include(const StepFile& outer, const Step& step, std::size_t depth);

    const Files& files_;
    const Limits& limits_;
    Report& report_;
    std::map<std::string, StepFile> by_path_;
};

}  // namespace lw::detail
