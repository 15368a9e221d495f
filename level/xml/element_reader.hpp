#pragma once

#include <map>

#include "level_plan.hpp"
#include "xml_document.hpp"

namespace lw::detail {

/// What the files of one level share while they are read.
struct Reading {
    const Files& files;
    const Limits& limits;
    Report& report;
    LevelPlan& plan;

    /// By path, and whether it is in a prefab.
    std::map<std::pair<std::string, bool>, std::shared_ptr<const CompiledScript>> script_files = {};
    /// By path. A file that is one `<prefab>` has that one's number.
    std::map<std::string, std::optional<std::size_t>> prefab_files = {};
    std::size_t depth = 0;  ///< Of prefabs and their files inside each other.
    std::map<std::string, std::shared_ptr<const SourceFile>> known_files = {};

    /// Null if it cannot be read, which is reported.
    std::shared_ptr<const SourceFile> open(const std::string& path, Where named_at) {
        const auto known = known_files.find(path);
        auto file = known != known_files.end() ? known->second : files.open(path, named_at, report);
        plan.named_files.push_back({path, file});
        return file;
    }
};

bool is_element(pugi::xml_node node);
bool is_script(pugi::xml_node node);
bool is_meta(pugi::xml_node node);
ScriptText whole_file(const std::shared_ptr<const SourceFile>& file);
/// Null if the script has errors.
std::shared_ptr<const CompiledScript> compile_for(Reading& reading, ScriptText script);

/// Reads the components, properties and scripts of one XML file.
class ElementReader {
public:
    ElementReader(Reading& reading, std::shared_ptr<const SourceFile> file)
        : reading_(reading),
          report_(reading.report),
          file_(std::move(file)),
          xml_(*file_, reading.limits, report_) {}

    [[nodiscard]] const XmlDocument& xml() const { return xml_; }
    [[nodiscard]] const SourceFile& file() const { return *file_; }

    /// Scripts inside it go to `around`.
    ComponentPlan read_component(pugi::xml_node element, Contents& around);
    void read_script(pugi::xml_node element, Contents& around);
    Property read_attribute(pugi::xml_attribute attribute);
    /// Where the attribute's path leads.
    std::string path_in(pugi::xml_attribute attribute);
    void warn_of_text(pugi::xml_node node);

    bool is_in_prefab = false;

private:
    Property read_property(pugi::xml_node element);
    void read_text(pugi::xml_node element, Property& property);
    void add_coordinates(pugi::xml_node element, std::size_t fewest, Property& property);
    std::shared_ptr<const CompiledScript> compile_text(ScriptText script);
    std::shared_ptr<const CompiledScript> compile_file(pugi::xml_attribute source);
    void refuse_unknown_source(pugi::xml_node element);
    bool warn_if_misplaced(pugi::xml_node property);
    void warn_if_meant_as_script(pugi::xml_node element, bool is_nameless_component);
    std::string decode(const char* raw);

    Reading& reading_;
    Report& report_;
    std::shared_ptr<const SourceFile> file_;
    XmlDocument xml_;
};

}  // namespace lw::detail
