#pragma once

#include <string>
#include <string_view>

namespace lw::detail {

/// Finds the candidate that a misspelt word was most likely meant to be. The first wins a tie.
class Suggestion {
public:
    explicit Suggestion(std::string_view word);

    void consider(std::string_view candidate);

    explicit operator bool() const { return !best_.empty(); }
    [[nodiscard]] const std::string& best() const { return best_; }

private:
    std::string word_;
    std::size_t slips_to_beat_;
    std::string best_;
};

std::string did_you_mean(std::string_view spelling);

}  // namespace lw::detail
