#include "level_source.hpp"

namespace lw::detail {

void LevelSource::become(const LevelPlan& plan) {
    file = plan.files.front();
    named_files = plan.named_files;
    is_on_disk = plan.is_on_disk;
    const std::string former = std::exchange(path, normal_path(file->name()));
    if (!former.empty() && former != path) former_paths.insert(former);
}

LevelPlan read_again(const LevelSource& source, const Files& files, const Limits& limits) {
    return read_level(source.file, files, limits, {}, source.named_files);
}

}  // namespace lw::detail
