#include "cursor.hpp"

#include <algorithm>
#include <vector>

#include "file_names.hpp"

namespace lw::cli::language {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::size_t end_of_name(std::string_view text, std::size_t at) {
    const auto ends_it = [](char next) {
        return static_cast<unsigned char>(next) <= ' ' || next == '=' || next == '/' ||
               next == '>' || next == '<' || next == '"' || next == '\'';
    };
    return std::find_if(text.begin() + at, text.end(), ends_it) - text.begin();
}

class XmlScanner {
public:
    XmlScanner(std::string_view text, std::size_t offset)
        : whole_(text), text_(text.substr(0, offset)) {}

    Cursor run() {
        while (cursor_.in == Cursor::In::nothing && (at_ = text_.find('<', at_)) != nowhere) {
            const std::string_view rest = text_.substr(at_++);
            if (rest.starts_with("<!--")) {
                at_ = text_.find("-->", at_);
            } else if (rest.starts_with("</")) {
                close(text_.substr(at_ + 1, end_of_name(text_, at_ + 1) - at_ - 1));
            } else if (!rest.starts_with("<?") && !rest.starts_with("<!")) {
                read_tag();
            }
        }
        if (!open_.empty()) cursor_.parent = open_.back().tag;
        for (const Open& element : open_) {
            if (element.tag != "prefab") continue;
            cursor_.prefab = element.name;
            cursor_.is_in_prefab = true;
        }
        return cursor_;
    }

private:
    struct Open {
        std::string_view tag;
        std::string_view name;
    };

    void close(std::string_view tag) {
        if (!open_.empty() && open_.back().tag == tag) open_.pop_back();
    }

    void read_tag() {
        const std::size_t start = at_;
        at_ = end_of_name(text_, at_);
        Open element{text_.substr(start, at_ - start), {}};
        cursor_.tag = element.tag;
        cursor_.tag_text = whole_.substr(start);
        if (at_ == text_.size()) return stop(Cursor::In::tag, start);
        // A `<` ends a tag that has been left unfinished.
        while (cursor_.in == Cursor::In::nothing &&
               (at_ == text_.size() || (text_[at_] != '>' && text_[at_] != '<')))
            read_attribute(element);
        if (cursor_.in != Cursor::In::nothing || text_[at_] == '<' || text_[at_ - 1] == '/') return;
        if (element.tag != "script") return open_.push_back(element);
        const std::size_t end = text_.find("</script", at_);
        end == nowhere ? stop(Cursor::In::script, at_ + 1) : void(at_ = end + 1);
    }

    void read_attribute(Open& element) {
        const std::size_t start = at_;
        at_ = end_of_name(text_, at_);
        if (at_ == text_.size()) return stop(Cursor::In::attribute_name, start);
        if (at_ != start) cursor_.attribute = text_.substr(start, at_ - start);
        if (text_[at_] == '>' || text_[at_] == '<') return;
        const char next = text_[at_++];
        if (next != '"' && next != '\'') return;
        const std::size_t end = text_.find(next, at_);
        if (end == nowhere) {
            const std::string_view name = cursor_.attribute;
            cursor_.quote = next;
            const bool is_script = element.tag == "script" &&
                                   (name == "content" || name == "code" || name == "script");
            return stop(is_script ? Cursor::In::script : Cursor::In::attribute_value, at_);
        }
        if (cursor_.attribute == "name") element.name = text_.substr(at_, end - at_);
        at_ = end + 1;
    }

    void stop(Cursor::In in, std::size_t start) {
        cursor_.in = in;
        cursor_.start = start;
    }

    std::string_view whole_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<Open> open_;
    Cursor cursor_;
};

}  // namespace

std::optional<std::string_view> Cursor::value_of(std::string_view name) const {
    std::string_view last_name;
    for (std::size_t at = tag.size();
         at < tag_text.size() && tag_text[at] != '>' && tag_text[at] != '<';) {
        if (tag_text[at] == '"' || tag_text[at] == '\'') {
            const std::size_t end = std::min(tag_text.find(tag_text[at], at + 1), tag_text.size());
            if (last_name == name) return tag_text.substr(at + 1, end - at - 1);
            at = end + 1;
            continue;
        }
        const std::size_t end = end_of_name(tag_text, at);
        if (end != at) last_name = tag_text.substr(at, end - at);
        at = std::max(end, at + 1);
    }
    return std::nullopt;
}

Cursor cursor_at(const std::string& path, std::string_view text, std::size_t offset) {
    if (has_extension(path, {".script"})) return {Cursor::In::script};
    if (has_extension(path, {".play", ".steps"})) return {Cursor::In::steps};
    if (has_extension(path, {moves_extension})) return {Cursor::In::moves};
    return has_extension(path, {".xml"}) ? XmlScanner(text, offset).run() : Cursor();
}

std::string escaped(std::string_view text, char quote) {
    std::string written;
    for (const char next : text) {
        if (next == quote) {
            written += next == '"' ? "&quot;" : "&apos;";
        } else if (next == '<' || next == '&') {
            written += next == '<' ? "&lt;" : "&amp;";
        } else {
            written += next;
        }
    }
    return written;
}

}  // namespace lw::cli::language
