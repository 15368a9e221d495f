#include "code_manual.hpp"

#include <boost/algorithm/string/trim.hpp>

#include <array>
#include <sstream>

#include "code_rows.hpp"

namespace lw::cli {
namespace {

/// `[save](saves.md)` becomes `save`.
std::string without_links(std::string text) {
    for (std::size_t middle = 0; (middle = text.find("](")) != std::string::npos;) {
        text.erase(middle, text.find(')', middle) + 1 - middle);
        text.erase(text.rfind('[', middle), 1);
    }
    return text;
}

}  // namespace

CodeEntry look_up_code(std::string_view code) {
    for (const std::string_view row : code_rows) {
        if (!row.substr(2).starts_with(code)) continue;
        std::istringstream line{std::string(row.substr(1))};
        std::array<std::string, 5> cells;
        for (std::string& cell : cells) {
            std::getline(line, cell, '|');
            boost::algorithm::trim(cell, std::locale::classic());
        }
        return {without_links(cells[2]), cells[3], cells[4]};
    }
    return {std::string(code), {}, {}};
}

}  // namespace lw::cli
