#pragma once

#include <string>
#include <string_view>
#include <vector>

// The targets that go through the program's commands, in a folder of their own.
namespace lw::test::fuzz {

void run_documents(std::string_view input);
std::vector<std::string> document_seeds();

void run_messages(std::string_view input);
std::vector<std::string> message_seeds();

void run_project(std::string_view input);

void run_moves(std::string_view input);
std::vector<std::string> moves_seeds();

}  // namespace lw::test::fuzz
