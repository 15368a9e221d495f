// What the naive interpreter's operators compute, from their operands alone.

#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lw::test::model {

std::optional<double> to_number(const std::string& text);
std::optional<std::string> to_text(double number);
/// What a memory makes of a sum.
std::optional<std::string> running_total(double a, double b);
std::string truth(bool is_true);

/// Nothing if the operator is one of numbers.
std::optional<std::string> on_texts(const std::string& op, const std::vector<std::string>& in);
/// Nothing if the result is not finite.
std::optional<std::string> on_numbers(const std::string& op, double a, double b, double c);
/// Halves of the number as it is written go away from zero.
std::optional<std::string> rounded(double number, double decimals);

bool takes_vectors(const std::string& op);
/// Nothing if an operand is no vector, or the result is not finite.
std::optional<std::string> on_vectors(const std::string& op, const std::vector<std::string>& in);

}  // namespace lw::test::model
