#pragma once

#include <streambuf>
#include <string>

namespace lw::cli {

/// Reads or writes UTF-8 at a console of Windows, whatever its code page is. To change that page
/// instead would also change it for the shell.
class ConsoleBuffer final : public std::streambuf {
public:
    explicit ConsoleBuffer(void* handle) : handle_(handle) {}

protected:
    int_type overflow(int_type byte) override;
    int sync() override;
    int_type underflow() override;

private:
    void* handle_;
    std::string line_;
};

}  // namespace lw::cli
