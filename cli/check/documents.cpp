#include "documents.hpp"

#include "file_names.hpp"
#include "presets_text.hpp"
#include "project.hpp"

namespace lw::cli {
namespace {

const std::shared_ptr<const detail::PrefabSet>& preset_prefabs() {
    static const std::shared_ptr<const detail::PrefabSet> presets = [] {
        const Options options;
        const detail::EngineFunctions none;
        const detail::Files files(options, none);
        const detail::PrefabCatalog no_others;
        detail::Report report;
        const auto file = files.adopt("presets.prefab.xml", presets_text, report);
        return detail::PrefabSet::flatten(read_level(file, files, options.limits, {}), {no_others},
                                          options.limits, report);
    }();
    return presets;
}

}  // namespace

Documents::Documents(const Setup& setup, const std::vector<std::string>& levels,
                     const std::vector<std::string>& tests)
    : options_{.root = setup.root, .read_file = setup.read_file}, schema_(types_for(setup.schema)) {
    for (const detail::FunctionSchema& function : schema_.functions) {
        functions_[static_cast<detail::Symbol>(functions_.size())] = {
            function.name, {}, function.parameters, {}, {}};
    }
    setting_.prefabs = {{0, preset_prefabs()}};
    setting_.invents_names = levels.empty() || has_extension(levels.back(), {".script"});
    setting_.describe = std::bind_front(&DataParts::describe, &data_parts_);

    std::vector<const detail::LevelPlan*> given;
    for (const std::string& level : levels) {
        detail::Report report;
        const auto file = files_.open(files_.locate(setup.from_root(level)), {}, report);
        given.push_back(
            &plans_.emplace_back(read_level(file, files_, options_.limits, std::move(report))));
    }
    for (const std::string& test : tests) {
        note_what_it_brings(
            tests_.emplace_back(files_.locate(setup.from_root(test)), files_, options_.limits));
    }
    analysis_ = std::make_unique<analysis::Analysis>(setting_, given);
    for (const analysis::Level& level : analysis_->levels) {
        add(level.plan->diagnostics);
        for (const auto& file : level.plan->files) note(file.get());
        for (const detail::NamedFile& named : level.plan->named_files) note(named.file.get());
    }
    for (const auto& named : analysis_->data_files) note(named.second.get());
    add(analysis_->faults.take());
    add(analysis_->findings.take());
    for (TestFiles& test : tests_) {
        for (const TestFiles::File& file : test.files) note(file.source.get());
        check_steps(test);
        add(test.report.take());
    }
}

void Documents::note_what_it_brings(const TestFiles& test) {
    using Kind = detail::Step::Kind;
    if (plans_.empty() || plans_.front().files.empty()) return;
    std::vector<std::pair<std::string, detail::Where>> loaded;
    bool keeps_level = true;
    test.for_each_step([&](const detail::SourceFile& file, const detail::Step& step) {
        const detail::Step::Subject& first = step.subjects.front();
        if (step.kind == Kind::spawn) setting_.spawned_names.insert(first.component.text);
        if (step.kind == Kind::load) {
            loaded.emplace_back(TestFiles::path_in(file, step),
                                detail::Where{&file, first.payload.span});
        }
        if (step.kind == Kind::unload || step.kind == Kind::stream_out) {
            keeps_level &= !files_.is_same(TestFiles::path_in(file, step),
                                           plans_.front().files.front()->name());
        }
    });
    // Otherwise they may be the next levels, and no slices of this one.
    if (keeps_level)
        setting_.loaded_levels.insert(setting_.loaded_levels.end(), loaded.begin(), loaded.end());
}

void Documents::add(const std::vector<Diagnostic>& found) {
    diagnostics_.insert(diagnostics_.end(), found.begin(), found.end());
}

void Documents::note(const detail::SourceFile* source) {
    if (source != nullptr) sources_.emplace(full_path(source->name()), source);
}

bool is_preset_file(const detail::SourceFile& file) {
    return &file == preset_prefabs()->by_name().begin()->second->place.file;
}

bool SeenDiagnostics::is_new(const Diagnostic& found) {
    const Line line{full_path(found.place.file), found.place.line};
    codes_.emplace(line, found.code);
    // A start-up finds these too, and has codes of its own for them.
    if (found.code == spelling_of(detail::code::idle_group_channel))
        codes_.emplace(line, spelling_of(detail::code::unknown_channel));
    if (found.code == spelling_of(detail::code::missing_subject))
        codes_.emplace(line, spelling_of(kit::no_effect));
    return seen_.emplace(line, found.place.column, found.code, found.message).second;
}

bool SeenDiagnostics::has_one_like(const Diagnostic& found) const {
    const Line line{full_path(found.place.file), found.place.line};
    return codes_.contains({line, found.code});
}

}  // namespace lw::cli
