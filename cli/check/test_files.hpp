#pragma once

#include <deque>

#include "files.hpp"
#include "moves_reader.hpp"

namespace lw::cli {

/// A playthrough or a moves file, with all that it includes.
struct TestFiles {
    struct File {
        std::shared_ptr<const detail::SourceFile> source;
        std::vector<detail::Step> steps = {};
        std::vector<detail::MovesLine> moves = {};
    };

    TestFiles(const std::string& path, const detail::Files& disk, const Limits& limits);

    /// Calls `visit(file, step)`.
    void for_each_step(const auto& visit) const {
        for (const File& file : files) {
            for (const detail::Step& step : file.steps) visit(*file.source, step);
        }
    }

    /// Where the path in a step leads.
    static std::string path_in(const detail::SourceFile& file, const detail::Step& step);

    bool is_of_moves;
    std::deque<File> files;
    detail::Report report;
};

}  // namespace lw::cli
