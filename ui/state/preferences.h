#pragma once

#include <QSettings>

namespace vkdyno::ui {

/// What the window remembers from one sitting to the next: vkdyno/vkdyno.conf in the user's configuration
/// folder.
inline QSettings preferences() {
    return QSettings("vkdyno", "vkdyno");
}

} // namespace vkdyno::ui
