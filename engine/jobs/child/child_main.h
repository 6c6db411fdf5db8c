#pragma once

namespace vkdyno::child {

/// The one argument with which a job starts vkdyno-cli as its child. Another version does not know it.
inline constexpr const char* childFlag = "--child-of-" VKDYNO_VERSION;

/// Does what the parent asks on standard input, until that ends. It touches no session.
[[noreturn]] void serveParent();

} // namespace vkdyno::child
