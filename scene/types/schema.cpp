#include "schema.hpp"

#include <nlohmann/json.hpp>

namespace lw::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema_version = 1;

Json entry(const std::string& name, const std::string& type, const std::string& description) {
    return {{"name", name}, {"type", type}, {"description", description}};
}

Json describe(const TypeRecord& type) {
    Json properties = Json::array();
    for (const DeclaredProperty& property : type.properties) {
        properties.push_back(entry(property.name, property.type, property.description));
        if (property.default_text) properties.back()["default"] = *property.default_text;
    }
    Json inputs = Json::array();
    for (const InputChannel& input : type.inputs) {
        inputs.push_back(entry(input.name, input.payload_type, input.description));
    }
    Json outputs = Json::array();
    for (const OutputChannel& output : type.outputs) {
        outputs.push_back(entry(output.name, output.payload_type, output.description));
        outputs.back()["kind"] = output.is_state ? "state" : "event";
        if (output.first_payload) outputs.back()["first"] = *output.first_payload;
    }
    Json described{{"name", type.type_name},
                   {"description", type.description},
                   {"properties", properties},
                   {"inputs", inputs},
                   {"outputs", outputs},
                   {"any_input", type.any_input.has_value()},
                   {"any_event", type.has_any_output},
                   {"adds_channels", type.added_input.has_value()}};
    if (!type.any_first.is_blank())
        described["any_state"] = type.owner->components().texts().string(type.any_first);
    return described;
}

}  // namespace

std::string write_schema(const Types& types, const EngineFunctions& functions,
                         const std::string& fallback_type) {
    Json schema{
        {"format", "levelwire-schema"}, {"version", schema_version}, {"types", Json::array()}};
    for (const auto& named : types.by_name()) schema["types"].push_back(describe(*named.second));
    std::map<std::string_view, const EngineFunction*> by_name;
    for (const auto& [symbol, function] : functions) by_name.emplace(function.name, &function);
    for (const auto& [name, function] : by_name) {
        Json described = entry(function->name, function->result, function->description);
        described["parameters"] = function->parameters;
        schema["functions"].push_back(std::move(described));
    }
    if (types.find(fallback_type) != nullptr) schema["fallback_type"] = fallback_type;
    return schema.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace lw::detail
