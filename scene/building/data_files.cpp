#include "data_files.hpp"

namespace lw {
namespace {

const detail::SourceFile& source_in(const detail::Shared& shared) {
    return *static_cast<const detail::SourceFile*>(shared.get());
}

}  // namespace

DataFile::DataFile(std::string path, std::string bytes)
    : source_(detail::Shared::of(detail::SourceFile(std::move(path), std::move(bytes)))) {}

const std::string& DataFile::path() const { return source_in(source_).name(); }

std::string_view DataFile::text() const { return source_in(source_).text(); }

Place DataFile::place(std::size_t offset, std::size_t size) const {
    offset = std::min(offset, text().size());
    return source_in(source_).place(
        detail::Span::at(offset, std::min(size, text().size() - offset)));
}

namespace detail {

std::shared_ptr<const DataFiles::Entry> DataFiles::get(const Key& key, Where named_at,
                                                       const DataReader& read, Report& report) {
    if (const auto known = entries_.find(key); known != entries_.end()) {
        if (!known->second->has_errors) return known->second;
        // A hundred components that name one bad file have one fault.
        if (report.errors() != 0) return nullptr;
    }
    const std::string& path = std::get<0>(key);
    watched.try_emplace(path);
    const auto source = files_.open_untrusted(path, named_at, report);
    if (source == nullptr) return nullptr;

    const DataFile file(path, std::string(source->text()));
    std::vector<Diagnostic> found;
    Shared made = read(file, found);
    if (source->provenance().is_private) std::ranges::for_each(found, hide_details);
    const std::size_t errors_before = report.errors();
    report.adopt(found);
    const auto entry =
        std::make_shared<Entry>(Entry{file, std::move(made), report.errors() != errors_before});
    entries_[key] = entry;
    copy_ = nullptr;
    return entry->has_errors ? nullptr : entry;
}

void DataFiles::forget_unused() {
    if (files_.is_held_still()) return;
    if (std::erase_if(entries_, [](const auto& keyed) { return keyed.second.use_count() == 1; }) !=
        0)
        copy_ = nullptr;
}

void DataFiles::forget_type(const void* type) {
    std::erase_if(entries_, [&](const auto& keyed) { return std::get<1>(keyed.first) == type; });
    copy_ = nullptr;
}

bool DataFiles::has_changed(const Entry& entry) const {
    Report unheard;
    const auto source = files_.open(entry.file.path(), {}, unheard);
    return source == nullptr || source->text() != entry.file.text();
}

bool DataFiles::has_changes() const {
    return std::ranges::any_of(entries_, [&](const auto& keyed) {
        return !keyed.second->has_errors && has_changed(*keyed.second);
    });
}

DataFiles::Entries DataFiles::outdate_changed() {
    forget_unused();
    copy_ = nullptr;
    Entries outdated;
    for (auto next = entries_.begin(); next != entries_.end();) {
        const auto entry = next++;
        entry->second->is_outdated = has_changed(*entry->second);
        if (entry->second->is_outdated) outdated.insert(entries_.extract(entry));
    }
    return outdated;
}

DataFiles::Copy DataFiles::share() {
    if (copy_ != nullptr) return copy_;
    std::map<Key, Entry> copy;
    for (const auto& [key, entry] : entries_) {
        if (!entry->has_errors) copy.emplace(key, *entry);
    }
    return copy_ = std::make_shared<std::map<Key, Entry>>(std::move(copy));
}

void DataFiles::go_back_to(const Copy& copy) {
    if (copy == copy_) return;
    for (const auto& [key, entry] : *copy) {
        const auto known = entries_.find(key);
        if (known != entries_.end() && known->second->made.get() == entry.made.get()) continue;
        entries_[key] = std::make_shared<Entry>(entry);
        copy_ = nullptr;
    }
}

void DataFiles::take_back(Entries outdated) {
    copy_ = nullptr;
    for (auto& [key, entry] : outdated) {
        entry->is_outdated = false;
        entries_[key] = std::move(entry);
    }
}

}  // namespace detail
}  // namespace lw
