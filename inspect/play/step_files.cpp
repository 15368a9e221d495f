#include "step_files.hpp"

#include <fmt/format.h>

namespace lw::detail {

const StepFile& StepFiles::read(std::shared_ptr<const SourceFile> file, std::string beside,
                                std::size_t depth) {
    StepFile& read = by_path_[files_.real_path(file->name())];
    read = {std::move(file), std::move(beside)};
    read.steps = read_playthrough(*read.file, report_);
    std::size_t bytes = 1 + read.file->text().size();
    const Step* above = nullptr;
    for (const Step& step : read.steps) {
        const Where where{read.file.get(), step.span};
        if (step.is_attached() &&
            (above != nullptr ? above->kind == Step::Kind::include : depth > 0)) {
            report_.add(code::bad_step, where,
                        "this line belongs to a step above it, and there is none in this file");
        }
        above = &step;
        const StepFile* inner =
            step.kind == Step::Kind::include ? include(read, step, depth + 1) : nullptr;
        if (inner == nullptr || bytes > limits_.file_bytes) continue;
        read.included.emplace(&step, inner);
        if (bytes += inner->bytes; bytes > limits_.file_bytes && report_.errors() == 0) {
            report_
                .add(code::file_too_large, where,
                     too_long("with all that it includes, this playthrough", limits_.file_bytes))
                .hint(limit_hint("include less", "file_bytes"));
        }
    }
    read.bytes = bytes;
    return read;
}

const StepFile* StepFiles::include(const StepFile& outer, const Step& step, std::size_t depth) {
    const Step::Word& name = step.subjects.front().payload;
    const Where where{outer.file.get(), name.span};
    const std::string path = resolve_path(outer.beside, name.text);
    if (const auto known = by_path_.find(files_.real_path(path)); known != by_path_.end()) {
        if (known->second.bytes != 0) return &known->second;
        report_.add(code::bad_step, where, "this playthrough would include itself");
        return nullptr;
    }
    if (depth > limits_.nesting) {
        report_.add(code::nested_too_deep, where,
                    fmt::format("playthroughs include each other deeper than the limit of {}",
                                grouped(limits_.nesting)));
        return nullptr;
    }
    auto file = files_.open(path, where, report_);
    return file != nullptr ? &read(std::move(file), path, depth) : nullptr;
}

}  // namespace lw::detail
