#pragma once

#include "cursor.hpp"
#include "descriptions.hpp"
#include "features.hpp"

namespace lw::cli::language {

/// The items of one completion, and what they are drawn from.
class Proposals {
public:
    /// The protocol's numbers.
    enum class Kind {
        function = 3,
        channel = 5,
        variable = 6,
        type = 7,
        component = 9,
        property = 10,
        word = 12,
        keyword = 14,
        parameter = 21
    };

    Proposals(const Documents& documents, const At& place);

    /// Items replace the text from there to the cursor, and are left out unless they fit `typed`.
    void begin(std::size_t start, std::string_view typed);
    /// `name` is what must fit, and `written` what is put in. `describe` is called only if it fits.
    void add(Kind kind, std::string_view name, std::string_view written,
             const std::function<Description()>& describe = {});
    void add_components(bool with_sign);
    void add_parameters();
    void add_prefabs();
    [[nodiscard]] bool fits(std::string_view name) const;
    Json finish();

    analysis::Analysis& all;
    const At& at;
    const Cursor cursor;
    analysis::Part* instance = nullptr;  ///< One of the prefab that the cursor is in.
    std::size_t level = 0;

    [[nodiscard]] const detail::InstanceScope* scope() const {
        return instance != nullptr ? instance->own_scope() : nullptr;
    }

private:
    void find_instance();
    [[nodiscard]] bool is_here(const detail::SourceFile* file) const;
    /// With no name, of the prefab that the file is.
    [[nodiscard]] analysis::Part* instance_of(std::string_view prefab) const;

    std::size_t start_ = 0;
    std::string typed_;
    std::set<std::string> added_;
    Json range_;
    Json items_ = Json::array();
    bool has_more_ = false;
};

void propose_in_script(Proposals& proposals);
void propose_in_xml(Proposals& proposals);

}  // namespace lw::cli::language
