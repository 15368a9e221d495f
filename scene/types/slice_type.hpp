#pragma once

#include <map>
#include <string>

#include <levelwire/type.hpp>

#include "levels.hpp"

namespace lw::detail {

class Slices;

/// The object of a `slice`, through which pipes stream a level in and out.
class Slice {
public:
    Slice(Slices& all, const Properties& given);
    Slice(const Slice&) = delete;
    Slice& operator=(const Slice&) = delete;
    ~Slice();

    void set_present(bool is_wanted) const;
    void reset() const;
    void tell_presence() const;
    [[nodiscard]] Component self() const { return self_; }

private:
    Slices& all_;
    Component self_;
    std::string path_;
    std::multimap<std::string, const Slice*>::iterator listing_;
};

/// The slices of one scene. Each follows its level, whoever loads that or takes it away.
class Slices {
public:
    Slices(SaveParts& parts, Levels& levels) : in_(parts), levels_(levels) {}

    void declare(Type<Slice> type, TypeRecord& record);
    void note_change(const std::string& path) const;
    /// For when the outside call has settled.
    void tidy() { loads_.clear(); }

private:
    friend class Slice;

    void load(const std::string& path, Component asker);
    /// It lasts until the next call.
    Where place_of(Component slice);

    SaveParts& in_;
    Levels& levels_;
    const TypeRecord* type_ = nullptr;
    std::multimap<std::string, const Slice*> by_real_path_;
    /// How often each file has been loaded in this outside call, since the budget was renewed.
    std::map<std::string, std::size_t> loads_;
    std::map<std::string, LevelPlan> held_plans_;  ///< See `Files::hold_still`.
    std::uint64_t renewals_ = 0;
    Expansion expansion_;
};

}  // namespace lw::detail
