//! The chart of `docs/performance.md`, drawn from its table so that the figures stand only once.

const MAPS: [(&str, &str); 3] = [("dm1", "#d6409f"), ("ctf5", "#3e8ed0"), ("Tutorial", "#46a758")];
const LEFT: f32 = 110.0;
const PIXELS_A_TIME: f32 = 7.5;

/// The rows that have a figure for each map in their last column: times the original C++.
fn rows(page: &str) -> impl Iterator<Item = (&str, [f32; 3])> {
    page.lines().filter_map(|line| {
        let cells: Vec<_> =
            line.strip_prefix("| `")?.trim_end_matches([' ', '|']).split('|').collect();
        let ratios: Vec<f32> =
            cells.last()?.split(',').map_while(|ratio| ratio.trim().parse().ok()).collect();
        Some((cells[0].trim_end_matches([' ', '`']), ratios.try_into().ok()?))
    })
}

pub fn draw(page: &str) -> String {
    let text = |x: f32, y: f32, color: &str, text: &str| {
        format!(r#"<text x="{x}" y="{y}" fill="{color}">{text}</text>"#)
    };
    let mut parts = vec![text(12.0, 22.0, "#222", "Times as fast as Teeworlds 0.6.5 on:")];
    parts.extend(
        (0_u8..)
            .zip(MAPS)
            .map(|(place, (map, color))| text(260.0 + 45.0 * f32::from(place), 22.0, color, map)),
    );
    let mut top = 40.0;
    for (workload, ratios) in rows(page) {
        parts.push(text(12.0, top + 23.0, "#222", workload));
        for (ratio, (_, color)) in ratios.into_iter().zip(MAPS) {
            let width = ratio * PIXELS_A_TIME;
            parts.push(format!(
                r#"<rect x="{LEFT}" y="{top}" width="{width}" height="11" fill="{color}"/>"#
            ));
            parts.push(text(LEFT + width + 5.0, top + 10.0, "#555", &ratio.to_string()));
            top += 13.0;
        }
        top += 9.0;
    }
    let start = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{top}" font-family="sans-serif" font-size="12">"#
    );
    format!(
        "{start}\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}\n</svg>\n",
        parts.join("\n")
    )
}
