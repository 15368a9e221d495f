#pragma once

#include <cstddef>
#include <memory_resource>
#include <set>
#include <string_view>
#include <utility>

#include <levelwire/detail/value.hpp>

namespace lw::detail {

/// Finds names by how they start, or by a piece from anywhere in them. It holds views.
class NameIndex {
public:
    static constexpr std::size_t longest_piece = 16;

    /// With pieces, a name takes an entry for each of its bytes.
    explicit NameIndex(bool has_pieces) : has_pieces_(has_pieces) {}

    [[nodiscard]] bool has_pieces() const { return has_pieces_; }

    void add(std::string_view name, Symbol symbol) {
        names_.emplace(name, symbol);
        for (std::size_t at = 0; has_pieces_ && at < name.size(); ++at)
            pieces_.emplace(name.substr(at, longest_piece), symbol);
    }

    void remove(std::string_view name, Symbol symbol) {
        names_.erase({name, symbol});
        for (std::size_t at = 0; has_pieces_ && at < name.size(); ++at)
            pieces_.erase({name.substr(at, longest_piece), symbol});
    }

    void for_each_starting_with(std::string_view prefix, auto visit) const {
        for_each(names_, prefix, visit);
    }
    /// A name may come more than once.
    void for_each_containing(std::string_view piece, auto visit) const {
        for_each(pieces_, piece, visit);
    }

private:
    using Entries = std::pmr::set<std::pair<std::string_view, Symbol>>;

    static void for_each(const Entries& entries, std::string_view prefix, auto visit) {
        for (auto next = entries.lower_bound({prefix, 0});
             next != entries.end() && next->first.starts_with(prefix); ++next)
            visit(next->second);
    }

    bool has_pieces_;
    std::pmr::unsynchronized_pool_resource memory_;
    Entries names_{&memory_};
    Entries pieces_{&memory_};
};

}  // namespace lw::detail
