#pragma once

#include <QLabel>

namespace vkdyno::ui {

/// A label that never reads its text as markup. Its font is `scale` times the usual size.
QLabel* plainLabel(const QString& text = {}, double scale = 1, QFont::Weight weight = QFont::Normal);

/// For a result in one sentence, on a page that has no room for a Headline.
QLabel* verdictLabel();

/// Plain text that steps back, in any palette.
class QuietLabel : public QLabel {
public:
    explicit QuietLabel(const QString& text = {});

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// Lets a label of the user's text be cut short, where it would otherwise widen the window.
template <typename Label>
Label* shrinkable(Label* label) {
    label->setMinimumWidth(1);
    return label;
}

} // namespace vkdyno::ui
