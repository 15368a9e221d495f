#include <fmt/format.h>

#include "prefab_reader.hpp"

namespace lw::detail {
namespace {

bool has_room(const Reading& reading, const XmlDocument& xml) {
    std::size_t count = 0;
    const pugi::xml_node one_too_many = xml.root().find_child([&](pugi::xml_node node) {
        return is_element(node) && !is_script(node) && !is_meta(node) &&
               std::string_view(node.name()) != "prefab" && ++count > reading.limits.components;
    });
    if (one_too_many.empty()) return true;
    report_too_many_components(xml.where(one_too_many.name()), reading.limits, reading.report);
    return false;
}

void read_xml(Reading& reading, const std::shared_ptr<const SourceFile>& source) {
    ElementReader file(reading, source);
    const pugi::xml_node root = file.xml().root();
    if (root.empty()) return;
    reading.plan.root = std::string_view(root.name()) == "level" ? LevelPlan::Root::level
                                                                 : LevelPlan::Root::prefabs;
    if (std::string_view(root.name()) != "level") {
        const bool is_single = std::string_view(root.name()) == "prefab";
        reading.prefab_files[normal_path(source->name())] =
            is_single ? std::optional<std::size_t>(0) : std::nullopt;
        return read_prefabs(reading, file, root);
    }
    if (!has_room(reading, file.xml())) return;
    LevelPlan& plan = reading.plan;
    for (const pugi::xml_node node : root.children()) {
        const std::string_view tag = node.name();
        if (!is_element(node)) {
            file.warn_of_text(node);
        } else if (tag == "script") {
            file.read_script(node, plan.contents);
        } else if (tag == "prefab") {
            read_prefabs(reading, file, node);
        } else {
            ComponentPlan component = file.read_component(node, plan.contents);
            (is_meta(node) ? plan.meta : plan.contents.components).push_back(std::move(component));
        }
    }
}

}  // namespace

LevelPlan read_level(const std::shared_ptr<const SourceFile>& file, const Files& files,
                     const Limits& limits, Report report, std::span<const NamedFile> known) {
    LevelPlan plan;
    Reading reading{files, limits, report, plan};
    for (const NamedFile& named : known) reading.known_files.emplace(named.path, named.file);
    if (file != nullptr) plan.files.push_back(file);
    if (file != nullptr && has_extension(file->name(), ".script")) {
        plan.root = LevelPlan::Root::script;
        if (auto script = compile_for(reading, whole_file(file)))
            plan.contents.scripts.push_back({script, 0});
        plan.contents.broken_scripts = plan.broken_scripts;
    } else if (file != nullptr) {
        read_xml(reading, file);
    }
    plan.has_errors = report.errors() != 0;
    plan.diagnostics = report.take();
    return plan;
}

Report::Entry report_too_many_components(Where where, const Limits& limits, Report& report) {
    return report
        .add(code::too_many_components, where,
             fmt::format("there are more components than the limit of {}",
                         grouped(limits.components)))
        .hint(limit_hint("load fewer at a time", "components"));
}

}  // namespace lw::detail
