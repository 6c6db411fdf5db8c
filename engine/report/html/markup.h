#pragma once

#include <string>

namespace vkdyno::report {

/// Text for an element or a quoted attribute. What XML forbids is replaced, so the page is well-formed XML
/// too.
std::string escaped(const std::string& text);

/// An element that holds only this text.
std::string element(std::string_view tag, const std::string& text, std::string_view cssClass = "");

} // namespace vkdyno::report
