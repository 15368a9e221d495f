// The stock types.

#include <levelwire/stock.hpp>

#ifdef LEVELWIRE_WITH_MACHINE
#include <levelwire/machine.hpp>
#endif
#ifdef LEVELWIRE_WITH_RULES
#include <levelwire/rules.hpp>
#endif
#ifdef LEVELWIRE_WITH_DIALOGUE
#include <levelwire/dialogue.hpp>
#endif
#ifdef LEVELWIRE_WITH_ANGELSCRIPT
#include <levelwire/visual_script.hpp>
#endif

#include "host.hpp"
#include "values.hpp"

namespace lw::c {

extern "C" {

bool lw_define_stock(lw_scene scene, lw_callback print, void* user) {
    return in_scene(scene, [&](const Visit& in) {
        Scene& own = in.host.scene;
        stock::define_shouter(own, [&host = in.host, hook = Hook{print, user}](
                                       std::string_view name, std::string_view text) {
            if (hook.callback != nullptr) {
                host.call(hook, {nullptr, host.scene.find(name)}, "shout",
                          value_of(std::string(text), LW_TEXT));
            }
        });
        for (const auto define :
             {stock::define_relay, stock::define_memory, stock::define_timer,
              stock::define_sequence, stock::define_inventory, stock::define_toll,
              stock::define_group, stock::define_dice, stock::define_entity, stock::define_spawner,
              stock::define_slice, stock::define_autosave, stock::define_presets})
            define(own);
#ifdef LEVELWIRE_WITH_MACHINE
        stock::define_machine(own);
#endif
#ifdef LEVELWIRE_WITH_RULES
        stock::define_rules(own);
#endif
#ifdef LEVELWIRE_WITH_DIALOGUE
        stock::define_dialogue(own);
#endif
#ifdef LEVELWIRE_WITH_ANGELSCRIPT
        stock::define_visual_script(own);
#endif
    });
}

}  // extern "C"
}  // namespace lw::c
