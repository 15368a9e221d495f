#pragma once

#include <pugixml.hpp>

#include "xml_mender.hpp"

namespace lw::detail {

/// A level's XML, with the place in the file of every name and value. Nothing in it is decoded.
class XmlDocument {
public:
    /// Reports what is wrong with the file as XML.
    XmlDocument(const SourceFile& file, const Limits& limits, Report& report);

    /// The `<level>`, `<prefab>` or `<prefabs>` element, or none if the file is beyond reading.
    [[nodiscard]] pugi::xml_node root() const { return root_; }

    /// Of a name or value that pugixml gave.
    [[nodiscard]] Span span(const char* text) const;
    [[nodiscard]] Where where(const char* text) const { return {&file_, span(text)}; }

    /// Of a script, or of an element that holds no other.
    [[nodiscard]] TextPieces text_of(pugi::xml_node element) const;

private:
    void report_parse_error(const pugi::xml_parse_result& result, Report& report) const;
    void find_root(Report& report);
    void check_attributes(Report& report);

    const SourceFile& file_;
    MendedXml mended_;
    pugi::xml_document document_;
    pugi::xml_node root_;
};

}  // namespace lw::detail
