#include "workspace.hpp"

#include <filesystem>
#include <ranges>

#include "positions.hpp"

namespace lw::cli::language {

Workspace::Version Workspace::version_of(const std::string& path, const Buffers& buffers) {
    namespace fs = std::filesystem;
    if (const auto open = buffers.find(path); open != buffers.end()) return {open->second.text, {}};
    std::error_code error;
    // Reading a pipe or a device might never end.
    if (!fs::is_regular_file(path, error)) return {};
    return {nullptr, detail::Stamp(fs::last_write_time(path, error), fs::file_size(path, error))};
}

decltype(Options::read_file) Workspace::reader_of(const Buffers& buffers,
                                                  const std::shared_ptr<Versions>& read) {
    return [buffers, read](const std::string& path) -> std::optional<std::string> {
        const auto& [text, stamp] = (*read)[full_path(path)] = version_of(full_path(path), buffers);
        if (text != nullptr) return *text;
        const Options on_disk;
        const detail::EngineFunctions none;
        detail::Report report;
        auto bytes = stamp ? detail::Files(on_disk, none).bytes_of(path, {}, report) : std::nullopt;
        if (stamp && !bytes) throw std::runtime_error(report.take().front().message);
        return bytes;
    };
}

bool Workspace::is_current(const Versions& read) const {
    return std::ranges::all_of(
        read, [&](const auto& file) { return version_of(file.first, buffers_) == file.second; });
}

void Workspace::list_files() {
    projects_ = Projects({.read_file = reader_of(buffers_, std::make_shared<Versions>())});
    std::map<std::string, bool> folders;
    for (const auto& [path, buffer] : buffers_) {
        const auto holds_it = [&file = path](const std::string& folder) {
            return file.starts_with(folder + '/');
        };
        const auto given = std::ranges::find_if(folders_, holds_it);
        if (const auto project = projects_.of(path)) {
            folders[full_path(project->folder)] = true;
        } else if (given != folders_.end()) {
            folders[*given] = true;
        } else {
            folders.try_emplace(std::filesystem::path(path).parent_path().generic_string(), false);
        }
    }
    sources_.clear();
    for (const auto& [folder, goes_down] : folders) sources_.merge(find_sources(folder, goes_down));

    Versions project_files;
    const auto note_project = [&](const std::string& path) {
        const auto project = projects_.of(path);
        for (const std::string& file :
             project != nullptr ? project->files : std::vector<std::string>()) {
            if (!project_files.contains(file)) project_files[file] = version_of(file, buffers_);
        }
    };
    for (const auto& source : sources_) note_project(source.first);
    for (const auto& buffer : buffers_) note_project(buffer.first);
    if (std::exchange(project_files_, project_files) != project_files) analysed_.clear();
}

void Workspace::refresh(const Buffers& buffers, bool lists_files) {
    buffers_ = buffers;
    if (lists_files || !is_current(project_files_)) list_files();
    Sources sources = sources_;
    std::erase_if(sources, [&](const auto& source) {
        return version_of(source.first, buffers_) == Version();
    });
    project_faults_.clear();
    // A copy has reported nothing yet.
    Projects projects = projects_;
    const auto note_fault = [&](const Diagnostic& fault) { project_faults_.push_back(fault); };
    for (const auto& [path, buffer] : buffers_) {
        sources[path] = kind_of_source(
            path, [&text = *buffer.text] { return text.substr(0, std::size_t{1} << 16); });
        projects.setup_for(path, note_fault);
    }

    const auto before = std::exchange(analysed_, {});
    const auto make = [&](Unit unit) {
        const std::pair key(unit.levels, unit.tests);
        if (const auto known = before.find(key);
            known != before.end() && is_current(*known->second.read))
            return (analysed_[key] = known->second).unit;
        const auto read = std::make_shared<Versions>();
        unit.setup.read_file = reader_of(buffers_, read);
        unit.analyse();
        return (analysed_[key] = {std::make_shared<const Unit>(std::move(unit)), read}).unit;
    };
    units_ = sort_into_units(sources, projects, make, note_fault);

    std::erase_if(last_readable_,
                  [&](const auto& known) { return !buffers_.contains(known.first); });
    for (const auto& open : buffers_) {
        for (const auto& unit : std::views::reverse(units_)) {
            const bool is_better = !unit->documents->analysed().lacks_components ||
                                   !last_readable_.contains(open.first);
            if (is_better && unit->files.contains(open.first)) last_readable_[open.first] = unit;
        }
    }
}

std::vector<const Documents*> Workspace::documents_with(const std::string& path) const {
    std::vector<const Documents*> found;
    for (const auto& unit : units_) {
        if (unit->documents->sources().contains(path)) found.push_back(unit->documents.get());
    }
    return found;
}

const Documents* Workspace::readable_documents_with(const std::string& path) const {
    const auto found = last_readable_.find(path);
    return found != last_readable_.end() ? found->second->documents.get() : nullptr;
}

std::map<std::string, std::vector<const Diagnostic*>> Workspace::diagnostics() const {
    std::map<std::string, std::vector<const Diagnostic*>> by_file;
    SeenDiagnostics seen;
    for (const Diagnostic& fault : project_faults_)
        by_file[full_path(fault.place.file)].push_back(&fault);
    for (const auto& unit : units_) {
        const std::string& first = (unit->levels.empty() ? unit->tests : unit->levels).front();
        for (const Diagnostic& found : unit->diagnostics) {
            if (seen.is_new(found)) {
                by_file[full_path(found.place.file.empty() ? first : found.place.file)].push_back(
                    &found);
            }
        }
    }
    return by_file;
}

const detail::SourceFile* Workspace::source(const std::string& path) const {
    const std::vector<const Documents*> documents = documents_with(path);
    return documents.empty() ? nullptr : documents.front()->sources().at(path);
}

std::string Workspace::uri(const std::string& path) const {
    const auto open = buffers_.find(path);
    return open != buffers_.end() ? open->second.uri : uri_of(path);
}

}  // namespace lw::cli::language
