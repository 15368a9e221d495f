#pragma once

#include <levelwire/spelling.hpp>
#include <map>
#include <set>

#include "playthrough_reader.hpp"
#include "scene_core.hpp"

namespace lw::detail {

/// Thrown once a step's fault is reported.
struct StepFailed {};

/// False if it failed.
inline bool attempt(const auto& step) {
    try {
        step();
        return true;
    } catch (const StepFailed&) {
        return false;
    }
}

/// Its name, or its ID if it has none.
inline std::string name_in_steps(const Components& components, ComponentIndex component) {
    const std::string_view name = components.name(component);
    return name.empty() ? components.handle(component).id().text() : std::string(name);
}

inline std::string channel_as_written(const Step::Subject& subject) {
    return spell_name(subject.component.text) + (subject.is_input ? "::" : ".") +
           spell_channel(subject.channel.text);
}

/// What the words of a playthrough stand for in a scene. Where they stand for nothing, it reports
/// that and throws `StepFailed`.
class Cast {
public:
    explicit Cast(SceneCore& scene) : scene_(scene) {}

    /// So that its names still mean something once their components have been destroyed.
    void mention(const Step& step);
    void greet(ComponentIndex newcomer);

    Component component(const Step::Word& name);
    /// The subject's component, which has the subject's channel. 0 if it has been destroyed.
    ComponentIndex with_channel(const Step::Subject& subject);
    /// Of a subject that has passed `with_channel`.
    [[nodiscard]] OutputIndex output_of(ComponentIndex component,
                                        const Step::Subject& subject) const;
    /// Whether a step has named it.
    [[nodiscard]] bool knows(Component component) const { return named_.contains(component); }
    Payload payload_of(const Step::Subject& subject);
    double seconds_in(const Step::Word& word);

    [[noreturn]] void fail(Code code, Span span, std::string message, std::string hint = {});
    [[nodiscard]] Where where(Span span) const { return {file.get(), span}; }

    std::shared_ptr<const SourceFile> file;
    Report report;

private:
    void remember(const std::string& name);

    SceneCore& scene_;
    std::set<std::string> mentioned_;
    std::map<std::string, Component> known_;
    std::multiset<Component> named_;
};

}  // namespace lw::detail
