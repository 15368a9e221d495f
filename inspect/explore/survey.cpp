#include "survey.hpp"

#include <algorithm>
#include <array>

#include "characters.hpp"
#include "liveness.hpp"

namespace lw::detail::explore {
namespace {

/// A stock type that is not here is taken to be active, which is always safe.
constexpr std::array<std::pair<std::string_view, Role>, 11> stock_roles{{
    {"autosave", Role::sink},
    {"dialogue", Role::whole},
    {"dice", Role::whole},
    {"entity", Role::entity},
    {"inventory", Role::inventory},
    {"machine", Role::whole},
    {"memory", Role::whole},
    {"relay", Role::whole},
    {"sequence", Role::whole},
    {"shouter", Role::sink},
    {"timer", Role::whole},
}};

constexpr std::size_t most_origins = 8;
constexpr Key joint_origin = 1;

Item channel_item(Item::Kind kind, Key component, std::string_view name) {
    return {kind, component, Texts::hash_of(name)};
}

/// Each of its outputs has waves of its own, unless a move joins them.
bool is_from_stand_in(NodeRef node) {
    const Components& components = node.scripts->components();
    const OutputIndex output = node.plan().kind == Node::Kind::named_source ? node.output() : 0;
    return output != 0 && !components.type(components.owner(output)).is_replayable;
}

}  // namespace

Key key_of_name(std::string_view name) {
    if (name.find('#') == std::string_view::npos) return Texts::hash_of(name);
    std::string plain;
    for (const char next : name) {
        if (!is_digit(next) || !plain.ends_with('#')) plain += next;
    }
    return Texts::hash_of(plain);
}

Survey::Survey(const Game& game, SceneCore& scene, const Relevance& relevance)
    : scene_(scene),
      components_(scene.runtime.components),
      relevance_(relevance),
      reset_(scene.runtime.texts.pin("reset")),
      arrivals_(scene.lifecycle.spawns.connect([this](Component newcomer) {
          const ComponentIndex component = components_.find(newcomer);
          study(component, key_of(component));
      })) {
    components_.probe = this;
    for (const Watch& watch : game.watches) {
        const Step::Subject& subject = watch.subject;
        const Item::Kind kind = subject.is_input ? Item::Kind::input : Item::Kind::output;
        const Key key = key_of_name(subject.component.text);
        look_for_spawn_numbers(subject.component.text);
        add_root(watch.is_id ? Item{Item::Kind::existence, key}
                             : channel_item(kind, key, subject.channel.text));
    }
    for (const Action& action : game.actions) {
        const bool is_joint =
            action.step.kind == Step::Kind::emit && action.step.subjects.size() > 1;
        for (const Step::Subject& subject : action.step.subjects) {
            look_for_spawn_numbers(subject.component.text);
            look_for_spawn_numbers(subject.payload.text);
            // A move is possible only while its components are there.
            add_root({Item::Kind::existence, key_of_name(subject.component.text)});
            if (subject.payload_is_name)
                add_root({Item::Kind::existence, key_of_name(subject.payload.text)});
            if (is_joint) joined_.insert(key_of_name(subject.component.text));
        }
    }
}

Key Survey::key_of(ComponentIndex component) const {
    const ComponentRow& row = components_.row(component);
    const std::string_view name = components_.name(component);
    if (name.empty()) return mix_hash(components_.texts().hash(row.written_type), row.plan);
    return name.find('#') == std::string_view::npos ? components_.texts().hash(row.name)
                                                    : key_of_name(name);
}

Key Survey::key_of_script(ScriptIndex script) const {
    const ComponentIndex instance = components_.world().scripts[script].instance;
    return mix_hash(scene_.runtime.scripts.program(script).digest,
                    instance != 0 ? key_of(instance) : 0);
}

bool Survey::matters(Item item) {
    if (relevance_.matters(item)) return true;
    if (is_new(~item.hash())) facts.left_out.push_back(item);
    return false;
}

void Survey::add_root(Item item) {
    if (is_new(item.hash())) facts.roots.push_back(item);
}

void Survey::add_need(Item item, Item needed) {
    if (is_new(mix_hash(item.hash(), needed.hash()))) facts.needs.emplace_back(item, needed);
}

ComponentIndex Survey::purse_of(ComponentIndex component) const {
    const FactoryNotes* notes = scene_.objects.notes(component);
    if (components_.type(component).type_name != "toll" || notes == nullptr ||
        notes->references.size() != 1)
        return 0;
    const ComponentIndex payer = components_.find(notes->references.front());
    return payer != 0 && components_.type(payer).type_name == "memory" ? payer : 0;
}

Role Survey::role_of(ComponentIndex component) const {
    const ChannelSet& type = components_.type(component);
    if (type.ports) return Role::ports;
    if (type.is_group) return Role::group;
    if (!type.is_replayable) return Role::sink;
    if (purse_of(component) != 0) return Role::whole;
    const auto found = std::ranges::find(stock_roles, type.type_name,
                                         [](const auto& stock) { return stock.first; });
    const FactoryNotes* notes = scene_.objects.notes(component);
    const bool has_actions =
        type.type_name == "machine" && notes != nullptr && !notes->data_files.empty();
    return found == stock_roles.end() || has_actions ? Role::active : found->second;
}

Role Survey::study(ComponentIndex component, Key key) {
    const Role role = role_of(component);
    const ComponentRow& row = components_.row(component);
    const Key instance = row.instance != 0 ? key_of(row.instance) : 0;
    if (const ComponentIndex purse = role == Role::whole ? purse_of(component) : 0)
        add_need({Item::Kind::core, key_of(purse)}, {Item::Kind::core, key});
    const bool has_reset = components_.is_reset_input(component, reset_);
    if (!is_new(mix_hash(mix_hash(key, instance),
                         2 * static_cast<std::uint64_t>(role) + (has_reset ? 1 : 0))))
        return role;
    facts.roles.emplace_back(key, role);
    study_files(component);
    if (role == Role::active) add_root({Item::Kind::core, key});
    // A reset matters if anything inside the instance does.
    const Item existence{Item::Kind::existence, key};
    if (instance != 0) facts.needs.emplace_back(existence, Item{Item::Kind::existence, instance});
    if (has_reset)
        facts.needs.emplace_back(existence, channel_item(Item::Kind::input, key, "reset"));
    if (role == Role::group) {
        add_root(channel_item(Item::Kind::input, key, "join"));
        add_root(channel_item(Item::Kind::input, key, "leave"));
    }
    return role;
}

/// A script, a property or a component's file can name a spawn by its number.
void Survey::study_files(ComponentIndex component) {
    const LevelSource& level =
        scene_.library.source(components_.world().units[components_.row(component).unit].source)
            .files;
    if (level.file != nullptr && is_new(Texts::hash_of(level.path))) {
        look_for_spawn_numbers(level.file->text());
        for (const NamedFile& named : level.named_files) {
            if (named.file != nullptr) look_for_spawn_numbers(named.file->text());
        }
    }
    const FactoryNotes* notes = scene_.objects.notes(component);
    if (notes == nullptr || notes->data_files.empty()) return;
    for (const auto files = scene_.data_files.share(); const auto& [key, entry] : *files) {
        if (is_new(Texts::hash_of(entry.file.path()))) look_for_spawn_numbers(entry.file.text());
    }
}

void Survey::look_for_spawn_numbers(std::string_view text) {
    for (std::size_t at = text.find('#', 1); at != std::string_view::npos && at + 1 < text.size();
         at = text.find('#', at + 1)) {
        // The others begin a comment, a colour or a character reference.
        const bool follows_name =
            std::string_view(" \t\n\"'&>;").find(text[at - 1]) == std::string_view::npos;
        if (follows_name && is_digit(text[at + 1])) return read_spawn_numbers();
    }
}

void Survey::joined(ComponentIndex group, ComponentIndex member) {
    const std::pair keys(key_of(group), key_of(member));
    if (!is_playing || !is_new(mix_hash(keys.first, keys.second))) return;
    facts.members.push_back(keys);
    add_root({Item::Kind::existence, keys.second});
}

Key Survey::key_of_link(NodeRef first, std::uint32_t link) const {
    const Node::Kind kind = first.program->nodes[first.program->nodes_of_link(link).front()].kind;
    if (kind == Node::Kind::inbox || kind == Node::Kind::computed_pipe) return 0;
    const Link& row = components_.world().links[first.row().links + link];
    const ComponentIndex component =
        row.is_on_output != 0 ? components_.owner(row.owner) : components_.find_symbol(row.owner);
    return component != 0 ? key_of(component) : key_of_name(components_.texts().text(row.owner));
}

std::uint64_t Survey::study_script(ScriptIndex script) {
    const NodeRef first = scene_.runtime.scripts.at(script, 0);
    const Key key = key_of_script(script);
    std::uint64_t variant = key;
    for (std::uint32_t link = 0; link < first.program->links.size(); ++link) {
        const NodeRef node = first.at(first.program->nodes_of_link(link).front());
        variant =
            mix_hash(variant, key_of_link(first, link) + (may_emit(node) ? 1 : 0) +
                                  (is_sender(node) ? 2 : 0) + (is_from_stand_in(node) ? 4 : 0));
    }
    if (is_new(variant)) study_nodes(first, key);
    return variant;
}

void Survey::study_nodes(NodeRef first, Key script) {
    const Program& program = *first.program;
    std::vector<Key> linked(program.nodes.size());
    for (std::uint32_t link = 0; link < program.links.size(); ++link) {
        const Key key = key_of_link(first, link);
        for (const std::uint32_t node : program.nodes_of_link(link)) linked[node] = key;
    }
    const Key instance = first.row().instance != 0 ? key_of(first.row().instance) : 0;
    std::vector<Origins> origins;
    for (std::uint32_t at = 0; at < program.nodes.size(); ++at) {
        const Item item{Item::Kind::node, script, at};
        study_node(first.at(at), item, linked[at]);
        if (instance != 0) facts.needs.emplace_back(item, Item{Item::Kind::existence, instance});
        origins.push_back(origins_of(first.at(at), linked[at], origins));
        if (program.nodes[at].kind != Node::Kind::named_pipe) continue;
        for (const Key origin : origins.back()) {
            facts.needs.emplace_back(item, Item{Item::Kind::wave_to, linked[at], origin});
            facts.needs.emplace_back(Item{Item::Kind::pipes_of_wave, linked[at], origin}, item);
        }
    }
}

void Survey::study_node(NodeRef node, Item item, Key linked) {
    using Kind = Item::Kind;
    const Node& plan = node.plan();
    for (std::size_t i = 0; i < plan.arity; ++i)
        facts.needs.emplace_back(item, Item{Kind::node, item.owner, node.input(i).node});
    const auto channel = [&](Kind kind) {
        return channel_item(kind, linked, node.program->channels[plan.second]);
    };
    switch (plan.kind) {
        case Node::Kind::named_source: facts.needs.emplace_back(item, channel(Kind::output)); break;
        case Node::Kind::inbox:
            facts.needs.emplace_back(item, Item{Kind::link, item.owner, plan.first});
            break;
        case Node::Kind::named_pipe:
            facts.needs.emplace_back(channel(Kind::input), item);
            facts.needs.emplace_back(Item{Kind::all_inputs, linked}, item);
            break;
        // It might lead anywhere.
        case Node::Kind::computed_pipe: add_root(item); break;
        default: break;
    }
    if (plan.operation() != nullptr && plan.operation()->is_engine_call())
        facts.engine_calls.emplace_back(item, node.program->sign(node.node));
}

Survey::Origins Survey::origins_of(NodeRef node, Key linked,
                                   const std::vector<Origins>& earlier) const {
    const Node& plan = node.plan();
    if (plan.kind == Node::Kind::inbox) return {Item::any_origin};
    if (plan.arity == 0) {
        if (!may_emit(node)) return {};
        if (joined_.contains(linked)) return {joint_origin};
        return {is_from_stand_in(node) ? mix_hash(linked, components_.texts().hash(node.channel()))
                                       : linked};
    }
    if (is_delay(plan)) return {mix_hash(node.program->digest, node.node)};
    Origins all;
    for_each_trigger(node, [&](std::uint32_t input) {
        all.insert(all.end(), earlier[input].begin(), earlier[input].end());
    });
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    return all.size() <= most_origins ? all : Origins{Item::any_origin};
}

void Survey::read(ComponentIndex component, std::string_view output) {
    Dispatcher& dispatcher = scene_.runtime.dispatcher;
    const ComponentIndex reader = dispatcher.deliverer().receiver();
    // An inventory reads its own counts to add to them, and to save them.
    if (!is_playing || !dispatcher.may_queue_work() || reader == component) return;
    const Item item = channel_item(Item::Kind::output, key_of(component), output);
    reader != 0 && purse_of(reader) != 0 ? add_need({Item::Kind::core, key_of(reader)}, item)
                                         : add_root(item);
}

void Survey::read_events(ComponentIndex component) {
    if (is_playing) add_root({Item::Kind::all_events, key_of(component)});
}

void Survey::linked(LinkIndex link, OutputIndex output) {
    if (!is_playing) return;
    const World& world = components_.world();
    const ScriptIndex script = world.links[link].script;
    const Item source{Item::Kind::link, key_of_script(script), link - world.scripts[script].links};
    const Item target = channel_item(Item::Kind::output, key_of(components_.owner(output)),
                                     components_.output_name(output));
    add_need(source, target);
}

}  // namespace lw::detail::explore
