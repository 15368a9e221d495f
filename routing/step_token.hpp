#pragma once

#include <string>
#include <string_view>

#include "script.hpp"
#include "tokens.hpp"

namespace lw::detail {

/// Reads one token of a start-up step, in the scope of its script.
class StepToken {
public:
    using Kind = NameScope::Meaning::Kind;

    StepToken(const Script& script, Span span) {
        const std::string_view token = span.in(script.starting->text);
        if (script.scope != nullptr && (token.starts_with('@') || token.starts_with('$'))) {
            meaning_ = script.scope->meaning_of(token);
            text_ = meaning_.text;
        } else {
            meaning_.kind = token.starts_with('@') ? Kind::name : Kind::text;
            text_ = token_text(token, meaning_.text);
        }
    }
    StepToken(const StepToken&) = delete;
    StepToken& operator=(const StepToken&) = delete;
    ~StepToken() = default;

    [[nodiscard]] Kind kind() const { return meaning_.kind; }
    [[nodiscard]] std::string_view text() const { return text_; }

private:
    NameScope::Meaning meaning_{};
    std::string_view text_;
};

}  // namespace lw::detail
