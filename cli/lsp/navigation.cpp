// Going to a definition, and finding references.

#include "features.hpp"
#include "symbols.hpp"

namespace lw::cli::language {
namespace {

Json locations(const Workspace& workspace, const At& at, bool with_declarations, bool with_uses) {
    const Symbols symbols(workspace);
    Json found = Json::array();
    const Occurrence* here = symbols.at(at.path, at.offset);
    if (here == nullptr) return found;
    for (const Occurrence* next : symbols.all_like(*here)) {
        if (next->path == nullptr || !(next->is_declaration ? with_declarations : with_uses))
            continue;
        found.push_back(
            {{"uri", workspace.uri(*next->path)}, {"range", range_of(*next->file, next->span)}});
    }
    return found;
}

}  // namespace

Json definitions(const Workspace& workspace, const At& at) {
    return locations(workspace, at, true, false);
}

Json references(const Workspace& workspace, const At& at, bool with_declarations) {
    return locations(workspace, at, with_declarations, true);
}

}  // namespace lw::cli::language
