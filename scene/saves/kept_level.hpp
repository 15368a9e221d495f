#pragma once

#include "image.hpp"

namespace lw::detail {

struct LoadResult;
struct SaveParts;

/// The play state of a level that is streamed out. It never changes, so snapshots share it.
struct KeptLevel {
    /// The first unit of `of_level` is the level, and the others have been spawned in it.
    KeptLevel(Image of_level, bool has_been_reset, const Texts& texts);

    [[nodiscard]] const LevelSource& source() const { return image.units.front().source; }
    [[nodiscard]] bool has(std::uint64_t id) const { return std::ranges::binary_search(ids, id); }
    /// Gives the number of bytes that it has read.
    std::size_t mark(Texts& texts) const;
    [[nodiscard]] std::size_t bytes() const;

    /// It is `stream_in`. A program that never streams a level out need not link that.
    LoadResult (*bring_back)(const SaveParts& in, LevelId level, const LevelPlan& plan);
    Image image;
    /// It is to start anew. All that is left of it is the IDs of its members of groups.
    bool is_reset;
    std::vector<std::uint64_t> ids;  ///< Of its components, in order.
    std::uint64_t digest = 0;        ///< For checksums.
    std::uint32_t tag = 0;           ///< A hash of its file's name, for `Membership::away_with`.
};

/// In the order of their paths.
std::vector<StreamedOut> list_streamed_out(const Library& library);

/// Whether a level that is streamed out has the component.
bool is_streamed_out(const Library& library, std::uint64_t id);

/// Whether the member that is away has gone with `kept`, and not with a namesake's level.
bool has_member(const Library& library, const KeptLevel& kept, const Membership& membership,
                const Texts& texts);

/// Whether something that was spawned in a level that is streamed out has the name.
bool is_name_kept(const Library& library, std::string_view name);

}  // namespace lw::detail
