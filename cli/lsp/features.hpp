#pragma once

#include "positions.hpp"
#include "workspace.hpp"

// The answers to the protocol's requests, a file for each.
namespace lw::cli::language {

/// A position in an open file.
struct At {
    std::string path;
    std::string_view text;
    std::size_t offset;
};

Json diagnostics_of(const Workspace& workspace, std::span<const Diagnostic* const> found);
Json code_actions(const Workspace& workspace, const At& start, std::size_t end);
/// `documents` may be some edits behind the text.
Json complete(const Documents& documents, const At& at);
Json hover(const Workspace& workspace, const At& at);
Json outline(const Workspace& workspace, const std::string& path);

Json definitions(const Workspace& workspace, const At& at);
Json references(const Workspace& workspace, const At& at, bool with_declarations);
/// These throw a `Refusal` that says why, if a rename is not possible or not safe.
Json prepare_rename(const Workspace& workspace, const At& at);
Json rename(const Workspace& workspace, const At& at, std::string name);

}  // namespace lw::cli::language
