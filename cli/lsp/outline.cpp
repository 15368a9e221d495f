#include "features.hpp"

namespace lw::cli::language {
namespace {

/// The protocol's numbers.
enum class SymbolKind {
    room = 3,
    prefab = 5,
    variable = 13,
    parameter = 14,
    component = 19,
    port = 24
};

class OutlineWriter {
public:
    OutlineWriter(const Documents& documents, const std::string& path)
        : documents_(documents), file_(*documents.sources().at(path)) {}

    Json write() {
        const analysis::Analysis& all = documents_.analysed();
        for (const analysis::Script& script : all.scripts) {
            const detail::Where start = script.written.map.where({});
            if (script.is_own && start.file->name() == file_.name())
                scripts_.emplace(start.span.begin, &script);
        }
        Entries top;
        for (const analysis::Level& level : all.levels) {
            for (const detail::PrefabPlan& prefab : level.plan->prefabs) add_prefab(prefab, top);
            add_contents(level.plan->contents, top);
        }
        for (const detail::Where& room : documents_.rooms()) {
            add(room, detail::token_text(room.span.in(room.file->text())), "room", SymbolKind::room,
                top);
        }
        return list_of(top);
    }

private:
    /// By where they start. Two levels may have read the same prefabs.
    using Entries = std::map<std::uint32_t, Json>;

    static Json list_of(Entries& entries) {
        Json list = Json::array();
        for (auto& entry : entries) list.push_back(std::move(entry.second));
        return list;
    }

    Json* add(detail::Where where, const std::string& name, const std::string& type,
              SymbolKind kind, Entries& into) const {
        if (where.file == nullptr || where.file->name() != file_.name() ||
            name.find_first_not_of(" \t\n") == std::string::npos)
            return nullptr;
        const Json range = range_of(file_, where.span);
        return &(into[where.span.begin] = {{"name", name},
                                           {"detail", type},
                                           {"kind", kind},
                                           {"range", range},
                                           {"selectionRange", range}});
    }

    void add_prefab(const detail::PrefabPlan& prefab, Entries& into) const {
        Json* symbol = add(prefab.place, prefab.name, "prefab", SymbolKind::prefab, into);
        Entries inside;
        for (const detail::Parameter& parameter : prefab.parameters)
            add(parameter.place, parameter.name, "parameter", SymbolKind::parameter, inside);
        for (const detail::Port& port : prefab.ports) {
            add(port.place, port.name,
                port.direction == detail::Direction::input ? "input" : "output", SymbolKind::port,
                inside);
        }
        add_contents(prefab.contents, inside);
        if (symbol == nullptr) return into.merge(inside);
        if (!inside.empty()) (*symbol)["range"]["end"] = inside.rbegin()->second["range"]["end"];
        (*symbol)["children"] = list_of(inside);
    }

    void add_contents(const detail::Contents& contents, Entries& into) const {
        for (const detail::ComponentPlan& component : contents.components) {
            const detail::Property* prefab = component.type == detail::ComponentPlan::instance
                                                 ? find_named(component.properties, "prefab")
                                                 : nullptr;
            add(component.name_place, component.name,
                prefab != nullptr ? prefab->text : component.type, SymbolKind::component, into);
        }
        for (const detail::Contents::Script& script : contents.scripts)
            add_variables(script.compiled->program->map, into);
        for (const auto& broken : contents.broken_scripts) add_variables(broken->map, into);
    }

    void add_variables(const detail::SourceMap& map, Entries& into) const {
        const auto script = scripts_.find(map.where({}).span.begin);
        if (script == scripts_.end() || map.where({}).file->name() != file_.name()) return;
        const analysis::Terms& terms = script->second->terms;
        for (const analysis::Term& term : terms.all) {
            if (term.kind == analysis::Term::Kind::definition) {
                add(map.where(term.token), std::string(terms.token(term)), "variable",
                    SymbolKind::variable, into);
            }
        }
    }

    const Documents& documents_;
    const detail::SourceFile& file_;
    std::map<std::uint32_t, const analysis::Script*> scripts_;
};

}  // namespace

Json outline(const Workspace& workspace, const std::string& path) {
    const std::vector<const Documents*> documents = workspace.documents_with(path);
    return documents.empty() ? Json::array() : OutlineWriter(*documents.front(), path).write();
}

}  // namespace lw::cli::language
