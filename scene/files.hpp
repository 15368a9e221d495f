#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include <levelwire/limits.hpp>

#include "report.hpp"

namespace lw::detail {

/// Turns files into sources. Each function gives null, and reports why, if it cannot.
class Files {
public:
    explicit Files(const Limits& limits) : limits_(limits) {}

    /// `named_at` is the place that asks for the file, if there is one.
    std::shared_ptr<const SourceFile> open(const std::string& path, Where named_at,
                                           Report& report) const;
    std::shared_ptr<const SourceFile> read(const std::string& name, std::istream& stream,
                                           Report& report) const;
    std::shared_ptr<const SourceFile> adopt(const std::string& name, std::string bytes,
                                            Report& report) const;

private:
    [[nodiscard]] std::string read_bytes(std::istream& stream) const;
    void refuse_size(const std::string& name, Where named_at, Report& report) const;

    const Limits& limits_;
};

/// Where `path` leads when the file `beside` names it. Levels from Windows separate with `\`.
std::string resolve_path(std::string_view beside, std::string path);

}  // namespace lw::detail
