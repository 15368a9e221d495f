#include "list_store.hpp"

#include <memory>

namespace lw::detail {
namespace {

std::string_view bytes_of(const Instruction* list, std::size_t bytes) {
    return {reinterpret_cast<const char*>(list), bytes};
}

}  // namespace

const Instruction* ListStore::add(std::span<const Instruction> list) {
    const std::size_t bytes = list.size_bytes();
    if (const auto known = by_bytes_.find(bytes_of(list.data(), bytes)); known != by_bytes_.end()) {
        ++known->second->users;
        return reinterpret_cast<const Instruction*>(known->second + 1);
    }
    auto* header = new (memory_.allocate(sizeof(Header) + bytes, alignof(Header))) Header{1, bytes};
    auto* copy = reinterpret_cast<Instruction*>(header + 1);
    std::uninitialized_copy(list.begin(), list.end(), copy);
    by_bytes_.emplace(bytes_of(copy, bytes), header);
    return copy;
}

void ListStore::release(const Instruction* list) {
    Header* header = reinterpret_cast<Header*>(const_cast<Instruction*>(list)) - 1;
    if (--header->users != 0) return;
    by_bytes_.erase(bytes_of(list, header->bytes));
    memory_.deallocate(header, sizeof(Header) + header->bytes, alignof(Header));
}

}  // namespace lw::detail
