#include "schema.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace lw::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema_version = 1;

Json entry(const auto& described) {
    return {
        {"name", described.name}, {"type", described.type}, {"description", described.description}};
}

Json describe(const TypeSchema& type) {
    Json properties = Json::array();
    for (const MemberSchema& property : type.properties) {
        properties.push_back(entry(property));
        if (property.value) properties.back()["default"] = *property.value;
    }
    Json inputs = Json::array();
    for (const MemberSchema& input : type.inputs) inputs.push_back(entry(input));
    Json outputs = Json::array();
    for (const MemberSchema& output : type.outputs) {
        outputs.push_back(entry(output));
        outputs.back()["kind"] = output.is_state ? "state" : "event";
        if (output.value) outputs.back()["first"] = *output.value;
    }
    Json described{{"name", type.name},           {"description", type.description},
                   {"properties", properties},    {"inputs", inputs},
                   {"outputs", outputs},          {"any_input", type.any_input},
                   {"any_event", type.any_event}, {"adds_channels", type.adds_channels}};
    if (type.any_state) described["any_state"] = *type.any_state;
    if (!type.evaluators.empty()) described["evaluators"] = type.evaluators;
    return described;
}

}  // namespace

TypeSchema schema_of(const TypeRecord& type, const Texts& texts) {
    TypeSchema schema{.name = type.type_name,
                      .any_input = type.any_input.has_value(),
                      .any_event = type.has_any_output,
                      .adds_channels = type.added_input.has_value(),
                      .description = type.description,
                      .evaluators = type.evaluators,
                      .is_stock = type.is_replayable};
    for (const DeclaredProperty& property : type.properties) {
        schema.properties.push_back(
            {property.name, property.type, property.default_text, false, property.description});
    }
    for (const InputChannel& input : type.inputs)
        schema.inputs.push_back({input.name, input.payload_type, {}, false, input.description});
    for (const OutputChannel& output : type.outputs) {
        schema.outputs.push_back({output.name, output.payload_type, output.first_payload,
                                  output.is_state, output.description});
    }
    if (!type.any_first.is_blank()) schema.any_state = texts.string(type.any_first);
    return schema;
}

Schema schema_of(const Types& types, const EngineFunctions& functions,
                 const std::string& fallback_type) {
    Schema schema;
    for (const auto& named : types.by_name())
        schema.types.push_back(schema_of(*named.second, types.components().texts()));
    for (const auto& [symbol, function] : functions) {
        schema.functions.push_back(
            {function.name, function.parameters, function.result, function.description});
    }
    std::ranges::sort(schema.functions, {}, &FunctionSchema::name);
    if (types.find(fallback_type) != nullptr) schema.fallback_type = fallback_type;
    return schema;
}

std::string write_schema(const Schema& schema) {
    Json written{
        {"format", "levelwire-schema"}, {"version", schema_version}, {"types", Json::array()}};
    for (const TypeSchema& type : schema.types) written["types"].push_back(describe(type));
    for (const FunctionSchema& function : schema.functions) {
        Json described = entry(function);
        described["parameters"] = function.parameters;
        written["functions"].push_back(std::move(described));
    }
    if (!schema.fallback_type.empty()) written["fallback_type"] = schema.fallback_type;
    return written.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace lw::detail
