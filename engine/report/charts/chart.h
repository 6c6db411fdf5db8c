#pragma once

#include <cmath>
#include <string>
#include <vector>

/// A chart as plain values, before it has a size.
namespace vkdyno::report {

struct Axis {
    std::string title;
    /// That of the values: "us" and "B" are rescaled to suit, and "%" shows a fraction.
    std::string unit;
    /// Ignored if a value is not above zero.
    bool logarithmic = false;
    /// Whether ticks fall only on whole numbers.
    bool counts = false;
    /// Values that it reaches whatever the points, such as zero.
    std::vector<double> reaches;
};

struct Point {
    double x = 0;
    /// In a chart of rows, the row's index. NaN for the top edge.
    double y = 0;
    std::string tip;
    /// An interval along x.
    double low = NAN;
    double high = NAN;
};

enum class Shape {
    Line,
    Dots,
    Rings,
    Crosses,
    Bars,    ///< from zero to x
    Columns, ///< from zero to y, over the interval
    Rules,   ///< upright, at x
    Bands,   ///< upright, over the interval
};

enum class Ink { Main, Accent, Muted };

struct Layer {
    /// Empty to stay out of the legend.
    std::string name;
    Shape shape = Shape::Dots;
    Ink ink = Ink::Main;
    std::vector<Point> points;
};

/// The texts to the left and the right of a row.
struct ChartRow {
    std::string name;
    std::string value;
};

struct Chart {
    std::string title;
    std::string caption;
    Axis x;
    Axis y;
    /// If there are any, they take the place of the y axis.
    std::vector<ChartRow> rows;
    std::vector<Layer> layers;
    bool halfWidth = false;
};

} // namespace vkdyno::report
