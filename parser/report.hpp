#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "codes.hpp"
#include "source.hpp"

namespace lw::detail {

/// Collects diagnostics. Past a hundred of a severity it only counts them, which keeps a hopeless
/// file from costing more time than a good one.
class Report {
public:
    /// Adds to the newest diagnostic. It is false if that takes no more: skip costly hints then.
    class Entry {
    public:
        explicit Entry(Diagnostic* diagnostic, Where where = {})
            : diagnostic_(diagnostic), where_(where) {}
        explicit operator bool() const { return diagnostic_ != nullptr; }
        Entry& hint(std::string text);
        /// What was probably meant in place of the marked text.
        Entry& fix(std::string text);
        /// Both the fix, and a hint that asks whether it was meant.
        Entry& suggest(const std::string& text);
        [[nodiscard]] Entry without_fix() const { return Entry(diagnostic_); }
        Entry& note(Where where, std::string message);

    private:
        Diagnostic* diagnostic_;
        Where where_;
    };

    Report() = default;
    /// `on_news` is called whenever something is added.
    explicit Report(std::function<void()> on_news) : on_news_(std::move(on_news)) {}

    Entry add(Code code, Where where, std::string message);

    /// For a file that has no text to show.
    Entry add_for_file(Code code, std::string file, std::string message);

    /// Passes on what another report has collected.
    void append(const std::vector<Diagnostic>& diagnostics) {
        diagnostics_.insert(diagnostics_.end(), diagnostics.begin(), diagnostics.end());
        if (on_news_ && !diagnostics.empty()) on_news_();
    }

    /// As if they had been added here.
    void adopt(const std::vector<Diagnostic>& diagnostics);

    [[nodiscard]] bool empty() const { return diagnostics_.empty(); }

    /// Those added since the last `take`.
    [[nodiscard]] std::size_t errors() const { return errors_; }
    [[nodiscard]] bool has_enough_errors() const { return errors_ > most_shown; }

    /// In the order of their files and lines.
    std::vector<Diagnostic> take();

private:
    static constexpr std::size_t most_shown = 100;

    Diagnostic* admit(Code code, std::string message);

    std::function<void()> on_news_;
    std::vector<Diagnostic> diagnostics_;
    std::set<std::tuple<int, const SourceFile*, std::uint32_t>> in_prefabs_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

/// For a diagnostic in a private file: leaves only its code and its position.
void hide_details(Diagnostic& diagnostic);

// Pieces of messages.

/// At most about `bytes` of the text, and "..." for the rest.
std::string shortened(std::string_view text, std::size_t bytes = 60);

/// A payload, shortened, as a script would write it.
std::string in_quotes(std::string_view text);

/// "a number", "an integer".
std::string with_article(std::string_view noun);

/// "1,000,000".
std::string grouped(std::size_t count);

/// "256 MiB", or "1,000 bytes".
std::string byte_size(std::size_t bytes);

/// For a `catch (...)` around engine code.
std::string current_exception_text();

/// "`subject` is longer than the limit of 1 MiB".
std::string too_long(std::string_view subject, std::size_t limit);

/// How an engine lifts the limit that is the field `name` of `Limits`.
std::string limit_hint(std::string_view advice, std::string_view name);

}  // namespace lw::detail
