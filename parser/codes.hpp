#pragma once

#include <levelwire/detail/messages.hpp>

/// Users filter on these numbers, so one is never reused. docs/diagnostics.md lists them.
namespace lw::detail::code {

constexpr Code error(int number) { return {number, Diagnostic::Severity::error}; }
constexpr Code warning(int number) { return {number, Diagnostic::Severity::warning}; }

// Files
constexpr Code unreadable_file = error(1);
constexpr Code not_utf8 = error(2);
constexpr Code more_errors = error(3);
constexpr Code more_warnings = warning(4);
constexpr Code outside_root = error(5);
constexpr Code unwritable_file = error(6);

// Scripts
constexpr Code unexpected_character = error(101);
constexpr Code open_quote = error(102);
constexpr Code missing_value = error(103);
constexpr Code unmatched_bracket = error(104);
constexpr Code incomplete_statement = error(105);
constexpr Code incomplete_conditional = error(106);
constexpr Code chained_comparison = error(107);
constexpr Code second_arrow = error(108);
constexpr Code unknown_function = error(109);
constexpr Code argument_count = error(110);
constexpr Code variable_defined_twice = error(111);
constexpr Code unfilled_parameter = error(112);
constexpr Code variable_as_channel = warning(113);

// Levels
constexpr Code malformed_xml = error(201);
constexpr Code attribute_cut_short = error(202);
constexpr Code not_a_level = error(203);
constexpr Code repeated_attribute = error(204);
constexpr Code bad_character_reference = error(205);
constexpr Code repeated_name = error(206);
constexpr Code unknown_type = error(207);
constexpr Code bad_property = error(208);
constexpr Code bad_script_element = error(209);
constexpr Code ignored_content = warning(210);
constexpr Code misspelt_property = warning(211);
constexpr Code miscased_type = warning(212);
constexpr Code bad_prefab_element = error(213);
constexpr Code unknown_prefab = error(214);
constexpr Code prefab_contains_itself = error(215);
constexpr Code unknown_parameter = error(216);
constexpr Code bad_argument = error(217);
constexpr Code unknown_port = error(218);
constexpr Code parameter_inside_text = warning(219);

// Wiring and waves
constexpr Code unknown_name = warning(301);
constexpr Code unknown_channel = warning(302);
constexpr Code not_a_component = warning(303);
constexpr Code not_a_number = warning(304);
constexpr Code not_finite = warning(305);
constexpr Code payload_refused = warning(306);

// Limits
constexpr Code file_too_large = error(401);
constexpr Code nested_too_deep = error(402);
constexpr Code path_too_long = error(403);
constexpr Code too_many_components = error(404);
constexpr Code payload_too_large = warning(405);
constexpr Code runaway = error(406);
constexpr Code too_many_delays = error(407);

// Playthroughs
constexpr Code bad_step = error(501);
constexpr Code unknown_in_step = error(502);
constexpr Code failed_expectation = error(503);
constexpr Code bad_move = error(504);
constexpr Code unknown_in_move = error(505);
constexpr Code idle_channel = warning(506);

// Engine code
constexpr Code engine_threw = error(601);
constexpr Code misuse = error(602);
constexpr Code impossible_task_order = error(603);
constexpr Code unknown_task = warning(604);

// Lints
constexpr Code misspelt_variable = warning(801);
constexpr Code variable_used_early = warning(802);
constexpr Code word_as_operand = warning(803);
constexpr Code unused_variable = warning(804);
constexpr Code always_true = warning(805);
constexpr Code number_never_equal = warning(806);
constexpr Code pulses_never_meet = warning(807);
constexpr Code pulse_outlived = warning(808);
constexpr Code delivered_twice = warning(809);
constexpr Code name_needs_quotes = warning(810);
constexpr Code endless_loop = warning(811);
constexpr Code state_as_event = warning(812);
constexpr Code event_as_state = warning(813);
constexpr Code impossible_word = warning(814);
constexpr Code ignored_word = warning(815);
constexpr Code unreachable_state = warning(816);
constexpr Code unfed_condition = warning(817);
constexpr Code empty_group = warning(818);
constexpr Code idle_group_channel = warning(819);
constexpr Code rival_states = warning(820);
constexpr Code missing_subject = warning(821);
constexpr Code misspelt_type = warning(822);

// Saves
constexpr Code bad_save = error(901);
constexpr Code lost_from_save = warning(902);
constexpr Code new_since_save = warning(903);

}  // namespace lw::detail::code
