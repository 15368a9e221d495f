#include "test_files.hpp"

#include "compile/program.hpp"
#include "file_names.hpp"

namespace lw::cli {

TestFiles::TestFiles(const std::string& path, const detail::Files& disk, const Limits& limits)
    : is_of_moves(has_extension(path, {moves_extension})) {
    std::set<std::string> seen;
    for (std::vector unread{std::pair(path, detail::Where())}; !unread.empty();) {
        const auto [next, named_at] = unread.back();
        unread.pop_back();
        auto source =
            seen.insert(disk.real_path(next)).second ? disk.open(next, named_at, report) : nullptr;
        if (source == nullptr) continue;
        File& file = files.emplace_back(File{std::move(source)});
        if (is_of_moves && files.size() == 1) {
            file.moves = read_moves(file.source, functions(disk.functions()), limits, report);
        } else {
            file.steps = read_playthrough(*file.source, report);
        }
        for (const detail::MovesLine& line : file.moves) {
            if (line.step) file.steps.push_back(*line.step);
        }
        for (const detail::Step& step : file.steps) {
            if (step.kind == detail::Step::Kind::include) {
                unread.emplace_back(
                    path_in(*file.source, step),
                    detail::Where{file.source.get(), step.subjects.front().payload.span});
            }
        }
    }
}

std::string TestFiles::path_in(const detail::SourceFile& file, const detail::Step& step) {
    return detail::normal_path(
        detail::resolve_path(file.name(), step.subjects.front().payload.text));
}

}  // namespace lw::cli
