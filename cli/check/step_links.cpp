// The names and channels in playthroughs and moves files.

#include <levelwire/spelling.hpp>

#include "documents.hpp"
#include "project.hpp"

namespace lw::cli {

class Documents::StepChecker {
public:
    StepChecker(Documents& documents, TestFiles& test)
        : in_(documents),
          all_(documents.analysed()),
          test_(test),
          report_(test.report),
          code_(test.is_of_moves ? detail::code::unknown_in_move : detail::code::unknown_in_step) {}

    void run() {
        test_.for_each_step(
            [this](const detail::SourceFile& file, const Step& step) { add(file, step); });
        for (const TestFiles::File& file : test_.files) {
            for (const detail::MovesLine& line : file.moves) {
                if (line.kind == detail::MovesLine::Kind::room)
                    in_.rooms_.push_back({file.source.get(), line.room.span});
                if (line.condition) add(*file.source, *line.condition);
            }
        }
        for (const Use& use : uses_) resolve(use);
    }

private:
    using Step = detail::Step;

    struct Use {
        const detail::SourceFile* file;
        Step::Word name;
        Step::Word channel = {};
        bool is_input = false;
    };

    void add(const detail::SourceFile& file, const Step& step) {
        const Step::Subject& first = step.subjects.front();
        const bool brings_level = step.kind == Step::Kind::load ||
                                  (step.kind == Step::Kind::reload && !first.payload.text.empty());
        has_other_names_ |=
            step.kind == Step::Kind::restore ||
            (brings_level && !in_.sources_.contains(full_path(TestFiles::path_in(file, step))));
        if (step.kind == Step::Kind::spawn) add_spawn(file, step);
        for (const Step::Subject& subject : step.subjects) {
            if (subject.payload_is_name) uses_.push_back({&file, subject.payload});
            // A `spawn` may bring back a component of the level, and has its type for a channel.
            const Step::Word channel =
                step.kind == Step::Kind::spawn ? Step::Word() : subject.channel;
            if (!subject.component.text.empty())
                uses_.push_back({&file, subject.component, channel, subject.is_input});
        }
    }

    void add_spawn(const detail::SourceFile& file, const Step& step) {
        const auto properties = std::span(step.subjects).subspan(1);
        const auto named = std::ranges::find_if(
            properties, [](const Step::Subject& given) { return given.channel.text == "prefab"; });
        const detail::PrefabDefinition* prefab =
            named != properties.end() ? detail::find_prefab(named->payload.text, {}, {all_.prefabs})
                                      : nullptr;
        const std::string& tag = step.subjects.front().channel.text;
        spawned_[step.subjects.front().component.text] =
            tag == detail::ComponentPlan::instance ? prefab : nullptr;
        const TypeSchema* type = all_.find_type(tag);
        for (const Step::Subject& given : properties) {
            const MemberSchema* property =
                type != nullptr ? find_named(type->properties, given.channel.text) : nullptr;
            const detail::Parameter* parameter =
                prefab != nullptr ? find_named(prefab->parameters, given.channel.text) : nullptr;
            if (parameter != nullptr)
                in_.step_arguments_.push_back({{&file, given.channel.span}, prefab});
            const bool is_name =
                (property != nullptr && property->type == "component") ||
                (parameter != nullptr && parameter->type == detail::Parameter::Type::component);
            if (is_name && !given.payload_is_name && !given.payload.text.empty())
                uses_.push_back({&file, given.payload});
        }
    }

    /// For `P3/Bag` of a spawned `P3`, or for `Hero#7/Bag`: that part of another instance.
    analysis::Part* one_like(const std::string& name) {
        const std::string outermost = name.substr(0, name.find('/'));
        const auto spawned = spawned_.find(outermost);
        const detail::PrefabDefinition* prefab =
            spawned != spawned_.end() ? spawned->second : nullptr;
        if (const std::size_t sign = outermost.find('#'); sign != std::string::npos)
            prefab = detail::find_prefab(outermost.substr(0, sign), {}, {all_.prefabs});
        if (prefab == nullptr) return nullptr;
        const auto [known, is_new] = instances_.try_emplace(prefab);
        for (auto part = all_.parts.begin();
             is_new && known->second == nullptr && part != all_.parts.end(); ++part) {
            if (part->own_scope() != nullptr && part->own_scope()->prefab == prefab)
                known->second = &*part;
        }
        if (known->second == nullptr) return nullptr;
        return all_.find(std::string(known->second->name) + name.substr(outermost.size()),
                         known->second->level);
    }

    void add(const detail::SourceFile& file, const detail::MovesLine::Condition& condition) {
        using Kind = detail::SyntaxNode::Kind;
        const auto word_of = [&](const detail::SyntaxNode& node) {
            return Step::Word{detail::token_text(node.token.in(condition.written.text)),
                              condition.written.map.where(node.token).span};
        };
        std::map<std::uint32_t, std::size_t> uses_by_node;
        for (std::uint32_t at = 0; at < condition.tree.size(); ++at) {
            const detail::SyntaxNode& node = condition.tree[at];
            if (node.kind == Kind::name) {
                uses_by_node[at] = uses_.size();
                uses_.push_back({&file, word_of(node)});
            }
            if (node.kind != Kind::source || !uses_by_node.contains(node.operands[0]) ||
                condition.tree[node.operands[1]].kind != Kind::constant)
                continue;
            Use& use = uses_[uses_by_node[node.operands[0]]];
            use.channel = word_of(condition.tree[node.operands[1]]);
            use.is_input = node.token.in(condition.written.text) != ".";
        }
    }

    void resolve(const Use& use) {
        const std::string& name = use.name.text;
        StepLink link{{use.file, use.name.span}, all_.find(name, 0)};
        const bool is_spawned = spawned_.contains(name.substr(0, name.find('/')));
        if (link.part == nullptr || link.part->is_sample) link.part = one_like(name);
        if (link.part == nullptr && !has_other_names_ && !is_spawned &&
            !all_.may_come(name, nullptr)) {
            const auto entry = report_.add(
                code_, link.name, "there is no component " + detail::ticked(spell_name(name)));
            report_unknown_name(name, nullptr, use.name.span.in(use.file->text()).starts_with('@'),
                                entry, all_);
        }
        if (!use.channel.text.empty()) link.channel_place = {use.file, use.channel.span};
        if (!use.channel.text.empty() && link.part != nullptr) {
            const auto direction =
                use.is_input ? detail::Direction::input : detail::Direction::output;
            link.channel = link.part->find(direction, use.channel.text, true);
            if (link.channel == nullptr && !has_other_names_ && !is_spawned) {
                report_unknown_channel(*link.part, direction, use.channel.text, code_,
                                       link.channel_place, report_);
            }
        }
        in_.step_links_.push_back(link);
    }

    Documents& in_;
    analysis::Analysis& all_;
    const TestFiles& test_;
    detail::Report& report_;
    detail::Code code_;
    std::vector<Use> uses_;
    /// With their prefabs, if they are instances.
    std::map<std::string, const detail::PrefabDefinition*> spawned_;
    std::map<const detail::PrefabDefinition*, analysis::Part*> instances_;
    bool has_other_names_ = false;  ///< From a level or a save that has not been analysed.
};

void Documents::check_steps(TestFiles& test) { StepChecker(*this, test).run(); }

}  // namespace lw::cli
