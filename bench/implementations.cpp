#include "implementations.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace lw::bench {
namespace {

/// It stays loaded to the end, since passes point into it.
[[maybe_unused]] const LuaModule* open_module(const char* path) {
    void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const void* module = library == nullptr ? nullptr : dlsym(library, "exported_module");
    if (module == nullptr) throw std::runtime_error(dlerror());
    return static_cast<const LuaModule*>(module);
}

}  // namespace

const LuaModule* lua_module() {
#ifdef LEVELWIRE_WITH_LUA
    return open_module(LEVELWIRE_WITH_LUA);
#else
    return nullptr;
#endif
}

std::vector<Implementation> implementations() {
    std::vector<Implementation> all = {{"levelwire", wire_levelwire},
                                       {"cpp", wire_cpp},
                                       {"signals2", wire_signals2, wire_each_signals2}};
    if (const LuaModule* lua = lua_module()) all.push_back({"lua", lua->wire, lua->wire_each});
#ifdef LEVELWIRE_WITH_LUAJIT
    const LuaModule* luajit = open_module(LEVELWIRE_WITH_LUAJIT);
    all.push_back({"luajit", luajit->wire, luajit->wire_each});
#endif
#ifdef LEVELWIRE_WITH_ANGELSCRIPT_PEER
    all.push_back({"angelscript", wire_angelscript});
#endif
    return all;
}

std::vector<LevelImplementation> level_implementations() {
    std::vector<LevelImplementation> all = {{"levelwire", wire_level_levelwire},
                                            {"interpreter", wire_level_interpreter},
                                            {"cpp", wire_level_cpp},
                                            {"signals2", wire_level_signals2}};
    if (const LuaModule* lua = lua_module()) all.push_back({"lua", lua->wire_level});
#ifdef LEVELWIRE_WITH_LUAJIT
    const LuaModule* luajit = open_module(LEVELWIRE_WITH_LUAJIT);
    all.push_back({"luajit", luajit->wire_level});
    all.push_back({"luajit_interpreter", luajit->wire_level_interpreted});
#endif
    return all;
}

}  // namespace lw::bench
