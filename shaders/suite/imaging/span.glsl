// A Span holds values that lie side by side in a row, and are loaded or stored at once. The including shader
// defines it as a vector, and gives COLUMNS, the number of components in use: all of them if rows are whole
// spans, and otherwise one.

float lastOf(Span span) {
    return span[COLUMNS - 1];
}

// The span one column to the left, given the value before this one.
Span stepLeft(float before, Span span) {
    return Span(before, span);
}

// The span one column to the right, given the value after this one.
Span stepRight(Span span, float after) {
    Span stepped = Span(after);
    [[unroll]] for (int column = 1; column < COLUMNS; ++column) {
        stepped[column - 1] = span[column];
    }
    return stepped;
}
