#include "function_stand_ins.hpp"

namespace lw::cli {
namespace {

template <class... Parameters>
std::optional<Payload> blank_result(Parameters... /*arguments*/) {
    return std::nullopt;
}

}  // namespace

void define_function_stand_ins(Scene& scene, const Schema& schema) {
    for (const auto& [name, parameters, type, description] : schema.functions) {
        if (parameters.size() == 1) scene.define_function(name, blank_result<Payload>);
        if (parameters.size() == 2) scene.define_function(name, blank_result<Payload, Payload>);
        if (parameters.size() == 3)
            scene.define_function(name, blank_result<Payload, Payload, Payload>);
    }
}

}  // namespace lw::cli
