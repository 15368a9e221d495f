#include "parameter_check.hpp"

#include "tokens.hpp"

namespace lw::detail {
namespace {

class ParameterCheck {
public:
    ParameterCheck(PrefabDefinition& prefab, Report& report) : prefab_(prefab), report_(report) {}

    void check(const CompiledScript& script) {
        for (const StartStep& step : script.start_up) {
            const std::string_view token = step.constant.in(script.text);
            if (token.starts_with('$')) use(token, script.program->map.where(step.constant));
        }
    }

    void check(const Property& property) {
        const std::string_view text = property.text;
        if (is_parameter(text)) return use(text, property.text_place);
        for (auto at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
            const std::string_view token = text.substr(at, scan_parameter(text.substr(at)));
            if (token.empty()) continue;
            at += token.size() - 1;
            if (property.form == Property::Form::coordinates) {
                use(token, property.name_place);
            } else if (is_declared(token)) {
                report_
                    .add(code::parameter_inside_text, property.text_place,
                         ticked(token) + " is not filled in, since it is only a part of this value")
                    .hint(
                        "make the whole value a parameter, or join the parts in a script with `~`");
            }
        }
    }

private:
    [[nodiscard]] bool is_declared(std::string_view token) const {
        return token == "$THIS$" || prefab_.parameter_numbers.contains(parameter_name(token));
    }

    void use(std::string_view token, Where where) {
        if (!is_declared(token)) {
            prefab_.unknown_parameters.push_back(
                {{}, std::string(parameter_name(token)), {}, where});
        }
    }

    PrefabDefinition& prefab_;
    Report& report_;
};

}  // namespace

void check_parameters(PrefabDefinition& prefab, Report& report) {
    ParameterCheck uses(prefab, report);
    for (const Parameter& parameter : prefab.parameters) {
        if (parameter.value) uses.check(*parameter.value);
    }
    for (const Port& port : prefab.ports) {
        if (port.first_payload) uses.check(*port.first_payload);
    }
    for (const Contents::Script& script : prefab.contents.scripts) uses.check(*script.compiled);
    for (const ComponentPlan& part : prefab.contents.components) {
        for (const Property& property : part.properties) uses.check(property);
    }
}

}  // namespace lw::detail
