//! A bar chart of each module's wall time, as SVG.

use std::fmt::Write;

const LABEL_WIDTH: f64 = 100.0;
/// The length of a bar that takes as long as the yardstick.
const FULL_WIDTH: f64 = 500.0;
const ROW_HEIGHT: usize = 20;
const TOP: usize = 34;

/// Each bar is a name and a ratio to the yardstick.
pub(super) fn draw(bars: &[(String, f64)]) -> String {
    let longest = bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
    let (width, height) = (LABEL_WIDTH + longest * FULL_WIDTH + 50.0, TOP + ROW_HEIGHT * bars.len() + 10);
    let full = LABEL_WIDTH + FULL_WIDTH;
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width:.0}' height='{height}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='{LABEL_WIDTH}' y='20'>llume-opt, wall time</text>\n\
         <text x='{full}' y='20' text-anchor='end'>opt-22 -passes=verify = 1</text>\n\
         <line x1='{full}' x2='{full}' y1='26' y2='{height}' stroke='#c33'/>\n"
    );
    for (row, (name, ratio)) in bars.iter().enumerate() {
        let (top, length) = (TOP + row * ROW_HEIGHT, ratio * FULL_WIDTH);
        let (baseline, name) = (top + 12, name.replace('&', "&amp;").replace('<', "&lt;"));
        _ = writeln!(
            svg,
            "<text x='{}' y='{baseline}' text-anchor='end'>{name}</text>\
             <rect x='{LABEL_WIDTH}' y='{top}' width='{length:.0}' height='15' fill='#47a'/>\
             <text x='{:.0}' y='{baseline}'>{ratio:.2}</text>",
            LABEL_WIDTH - 8.0,
            LABEL_WIDTH + length + 6.0,
        );
    }
    svg + "</svg>\n"
}
