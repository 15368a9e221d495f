#pragma once

#include <map>
#include <memory>

#include "check/sources.hpp"
#include "level_source.hpp"

namespace lw::cli::language {

/// A file as it is in the editor.
struct Buffer {
    std::string uri;
    std::shared_ptr<const std::string> text;
    std::int64_t version = 0;
};

/// By full path.
using Buffers = std::map<std::string, Buffer>;

/// The analysed files around those that are open. A copy is cheap, and shares their analyses.
class Workspace {
public:
    explicit Workspace(std::vector<std::string> folders = {}) : folders_(std::move(folders)) {}

    /// Analyses what has changed. It lists the folders anew only if `lists_files`.
    void refresh(const Buffers& buffers, bool lists_files);

    [[nodiscard]] const Buffers& buffers() const { return buffers_; }
    [[nodiscard]] const std::vector<std::shared_ptr<const Unit>>& units() const { return units_; }
    [[nodiscard]] std::vector<const Documents*> documents_with(const std::string& path) const;
    /// The latest whose XML could be read, since a tag that is half written hides all components.
    [[nodiscard]] const Documents* readable_documents_with(const std::string& path) const;
    /// By full path, each once.
    [[nodiscard]] std::map<std::string, std::vector<const Diagnostic*>> diagnostics() const;
    /// As it was analysed. Null if it was not.
    [[nodiscard]] const detail::SourceFile* source(const std::string& path) const;
    /// The editor's own spelling, if the file is open.
    [[nodiscard]] std::string uri(const std::string& path) const;

private:
    /// What a file was when it was read: an editor's text, a file on disk, or neither.
    using Version = std::pair<std::shared_ptr<const std::string>, std::optional<detail::Stamp>>;
    using Versions = std::map<std::string, Version>;

    struct Analysed {
        std::shared_ptr<const Unit> unit;
        std::shared_ptr<const Versions> read;
    };

    static Version version_of(const std::string& path, const Buffers& buffers);
    static decltype(Options::read_file) reader_of(const Buffers& buffers,
                                                  const std::shared_ptr<Versions>& read);
    [[nodiscard]] bool is_current(const Versions& read) const;
    void list_files();

    std::vector<std::string> folders_;
    Buffers buffers_;
    Projects projects_{{}};
    Versions project_files_;
    Sources sources_;
    std::map<std::pair<std::vector<std::string>, std::vector<std::string>>, Analysed> analysed_;
    std::vector<std::shared_ptr<const Unit>> units_;
    std::map<std::string, std::shared_ptr<const Unit>> last_readable_;
    std::vector<Diagnostic> project_faults_;
};

}  // namespace lw::cli::language
