#pragma once

#include <levelwire/chart.hpp>

namespace lw::cli {

std::string as_dot(const stock::Chart& chart);

}  // namespace lw::cli
