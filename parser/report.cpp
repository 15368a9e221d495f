#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <levelwire/spelling.hpp>

#include "characters.hpp"
#include "suggestion.hpp"

namespace lw::detail {
namespace {

Place place_of(Where where) {
    return where.file == nullptr ? Place{} : where.file->place(where.span);
}

Diagnostic diagnostic_of(Code code, std::string message) {
    Diagnostic diagnostic;
    diagnostic.severity = code.severity;
    diagnostic.code = spelling_of(code);
    diagnostic.message = std::move(message);
    return diagnostic;
}

/// Files stay in the order in which they first come up.
void sort_by_place(std::vector<Diagnostic>& diagnostics) {
    std::map<std::string, std::size_t> rank;
    for (const Diagnostic& next : diagnostics) rank.try_emplace(next.place.file, rank.size());
    std::stable_sort(diagnostics.begin(), diagnostics.end(), [&](const auto& a, const auto& b) {
        return std::tie(rank[a.place.file], a.place.line, a.place.column) <
               std::tie(rank[b.place.file], b.place.line, b.place.column);
    });
}

}  // namespace

std::string spelling_of(Code code) { return fmt::format("LW{:04}", code.number); }

Report::Entry& Report::Entry::hint(std::string text) {
    if (diagnostic_ != nullptr) diagnostic_->hint = std::move(text);
    return *this;
}

Report::Entry& Report::Entry::fix(std::string text) {
    if (diagnostic_ == nullptr || where_.file == nullptr) return *this;
    const Place end = where_.file->place(Span::at(where_.span.end));
    diagnostic_->fix = {std::move(text), end.line, end.column};
    return *this;
}

Report::Entry& Report::Entry::suggest(const std::string& text) {
    return hint(did_you_mean(text)).fix(text);
}

Report::Entry& Report::Entry::note(Where where, std::string message) {
    constexpr std::size_t most_notes = 30;
    if (diagnostic_ == nullptr || diagnostic_->notes.size() > most_notes) return *this;
    diagnostic_->notes.push_back(diagnostic_->notes.size() < most_notes
                                     ? Diagnostic::Note{std::move(message), place_of(where)}
                                     : Diagnostic::Note{"further notes are left out", {}});
    return *this;
}

Report::Entry Report::add(Code code, Where where, std::string message) {
    // Forty instances of a faulty prefab have one fault.
    if (where.origin != nullptr &&
        !in_prefabs_.emplace(code.number, where.file, where.span.begin).second) {
        return Entry(nullptr);
    }
    Entry entry(admit(code, std::move(message)), where);
    if (!entry) return entry;
    diagnostics_.back().place = place_of(where);
    if (where.file != nullptr && where.file->provenance().is_private) {
        hide_details(diagnostics_.back());
        return Entry(nullptr);
    }
    for (const Origin* origin = where.origin; origin != nullptr; origin = origin->placed.origin) {
        entry.note(origin->placed,
                   fmt::format("in {}, an instance of {}", ticked(spell_name(origin->path)),
                               ticked(origin->prefab_name)));
    }
    return entry;
}

void Report::adopt(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& next : diagnostics) {
        if (Diagnostic* admitted = admit({0, next.severity}, {})) *admitted = next;
    }
}

Report::Entry Report::add_for_file(Code code, std::string file, std::string message) {
    Diagnostic* diagnostic = admit(code, std::move(message));
    if (diagnostic != nullptr) diagnostic->place.file = std::move(file);
    return Entry(diagnostic);
}

Diagnostic* Report::admit(Code code, std::string message) {
    std::size_t& count = code.severity == Diagnostic::Severity::error ? errors_ : warnings_;
    if (on_news_) on_news_();
    if (++count > most_shown) return nullptr;
    return &diagnostics_.emplace_back(diagnostic_of(code, std::move(message)));
}

std::vector<Diagnostic> Report::take() {
    sort_by_place(diagnostics_);
    if (warnings_ > most_shown) {
        diagnostics_.push_back(diagnostic_of(
            code::more_warnings, fmt::format("only the first {} of {} warnings are shown",
                                             most_shown, grouped(warnings_))));
    }
    if (errors_ > most_shown) {
        diagnostics_.push_back(diagnostic_of(
            code::more_errors, fmt::format("only the first {} errors are shown", most_shown)));
    }
    errors_ = warnings_ = 0;
    in_prefabs_.clear();
    return std::exchange(diagnostics_, {});
}

void hide_details(Diagnostic& diagnostic) {
    diagnostic.message =
        "the details are not shown, since this file is outside the level's folder and the working "
        "directory, and may be private";
    diagnostic.hint =
        "to see them, work from a folder that holds the file, or give it an extension of "
        "levelwire's, such as `.script`";
    diagnostic.notes.clear();
    diagnostic.fix.reset();
    hide_excerpt(diagnostic.place);
}

std::string shortened(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) return std::string(text);
    while (bytes > 0 && continues_character(text[bytes])) --bytes;
    return std::string(text.substr(0, bytes)) + "...";
}

std::string ticked(std::string_view text) {
    return '`' + shortened(text.substr(0, text.find('\n'))) + '`';
}

std::string in_quotes(std::string_view text) { return spell_text(shortened(text)); }

std::string with_article(std::string_view noun) {
    return fmt::format("{} {}", noun.find_first_of("aeiou") == 0 ? "an" : "a", noun);
}

std::string grouped(std::size_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string byte_size(std::size_t bytes) {
    constexpr std::size_t mebibyte = std::size_t{1} << 20;
    if (bytes != 0 && bytes % mebibyte == 0) return fmt::format("{} MiB", bytes / mebibyte);
    return grouped(bytes) + " bytes";
}

std::string current_exception_text() {
    try {
        throw;
    } catch (const std::exception& exception) {
        return exception.what();
    } catch (...) {
        return "an exception that is no std::exception";
    }
}

std::string too_long(std::string_view subject, std::size_t limit) {
    return fmt::format("{} is longer than the limit of {}", subject, byte_size(limit));
}

std::string limit_hint(std::string_view advice, std::string_view name) {
    return fmt::format("{}, or have the engine raise `Limits::{}`", advice, name);
}

}  // namespace lw::detail
