#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <levelwire/diagnostic.hpp>

namespace lw::detail {

class Report;

/// A range of bytes.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    static Span at(std::size_t begin, std::size_t size = 0) {
        return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + size)};
    }
    [[nodiscard]] std::string_view in(std::string_view text) const {
        return text.substr(begin, end - begin);
    }
};

/// What a file may lead to, and whether it may be shown. A level can name any file on the disk.
struct Provenance {
    /// Of the level or playthrough that has led to this file.
    std::string home_folder;
    /// It may be no file of the game's, so no diagnostic repeats any of its text.
    bool is_private = false;
};

/// CRLF and CR become LF.
void unify_line_breaks(std::string& text);

/// Leaves the file, the line and the column.
void hide_excerpt(Place& place);

/// A file as the user sees it in an editor: no byte order mark, and LF between lines.
class SourceFile {
public:
    /// Null, with an error reported, if the bytes are not UTF-8 text.
    static std::shared_ptr<const SourceFile> decode(std::string name, std::string bytes,
                                                    Provenance provenance, Report& report);

    SourceFile(std::string name, std::string bytes, Provenance provenance = {});

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] const Provenance& provenance() const { return provenance_; }
    [[nodiscard]] Place place(Span span) const;
    /// From 1.
    [[nodiscard]] std::size_t line_of(std::uint32_t offset) const;
    /// From 0, in units of UTF-16.
    [[nodiscard]] std::size_t utf16_column(std::uint32_t offset) const;
    /// Of the nearest that it has.
    [[nodiscard]] std::uint32_t start_of_line(std::size_t line) const;

private:
    [[nodiscard]] std::size_t characters_up_to(std::size_t offset) const;

    std::string name_;
    std::string text_;
    Provenance provenance_;
    std::vector<std::uint32_t> line_starts_;
    /// The code points before each block of bytes, so that a place on a huge line is quick too.
    std::vector<std::uint32_t> characters_before_;
    std::vector<std::uint32_t> four_byte_characters_;
};

struct Origin;

/// A place that costs nothing until a diagnostic shows it. With no file it is nowhere.
struct Where {
    const SourceFile* file = nullptr;
    Span span;
    const Origin* origin = nullptr;  ///< If it is in a prefab, the instance that is meant.
};

/// An instance of a prefab, for the notes that lead from a fault out to the level.
struct Origin {
    std::string path;
    std::string_view prefab_name;
    Where placed;
};

/// Leads from a script's text back to its file. The two drift apart where XML entities are decoded.
class SourceMap {
public:
    explicit SourceMap(std::shared_ptr<const SourceFile> file) : file_(std::move(file)) {}

    /// From `text_offset` on, the text runs alongside the file from `file_offset`.
    void align(std::size_t text_offset, std::size_t file_offset);

    [[nodiscard]] Where where(Span in_text) const;

private:
    struct Anchor {
        std::uint32_t text_offset;
        std::uint32_t file_offset;
    };

    [[nodiscard]] std::uint32_t file_offset(std::uint32_t text_offset) const;

    std::shared_ptr<const SourceFile> file_;
    std::vector<Anchor> anchors_;
};

struct ScriptText {
    std::string text;
    SourceMap map;
    bool may_have_parameters = false;
};

}  // namespace lw::detail
