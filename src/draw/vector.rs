//! Scenes as SVG documents.

use std::fmt::Write;

use base64::Engine;
use svg::Document;
use svg::node::element::{Image, Path, Rectangle, Title};

use super::lettering::FONT_FAMILY;
use super::scene::{INK, LARGEST_GROUND, PALETTE, Scene, as_xml_text};

/// A document of that many pixels, with nothing in it yet.
pub(super) fn canvas(scene: &Scene, (width, height): (u32, u32)) -> Document {
    Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0, 0, scene.size.1, scene.size.0))
        .set("preserveAspectRatio", "none")
        .set("stroke-linejoin", "round")
        .set("stroke-linecap", "round")
        .set("text-anchor", "middle")
        .set("font-family", FONT_FAMILY)
        .set("font-weight", "bold")
}

/// The document with all that lies on the ground.
pub(super) fn finish(mut document: Document, scene: Scene) -> String {
    let ((rows, cols), mut lines) = (scene.size, String::new());
    if scene.is_detailed() {
        lines.extend(
            (1..rows)
                .map(|row| format!("M0 {row}h{cols}"))
                .chain((1..cols).map(|col| format!("M{col} 0v{rows}"))),
        );
    }
    if scene.is_detailed() && scene.is_chequered {
        let dark = (0..rows).flat_map(|row| {
            ((rows - 1 - row) % 2..cols)
                .step_by(2)
                .map(move |col| (row, col))
        });
        let squares: String = dark
            .map(|(row, col)| format!("M{col} {row}h1v1h-1z"))
            .collect();
        document = document.add(
            Path::new()
                .set("d", squares)
                .set("fill", INK)
                .set("fill-opacity", 0.25),
        );
    }
    let grid = Path::new()
        .set("d", lines)
        .set("stroke", INK)
        .set("stroke-opacity", 0.15)
        .set("stroke-width", 0.03);
    let frame = Rectangle::new()
        .set("width", cols)
        .set("height", rows)
        .set("fill", "none")
        .set("stroke", INK)
        .set("stroke-width", 0.08);
    format!("{}\n", document.add(grid).add(frame).add(scene.marks))
}

/// A whole file. The ground is `bitmap`, a PNG, if there is one, and otherwise shapes.
pub(super) fn file(scene: Scene, title: &str, bitmap: Option<Vec<u8>>) -> String {
    let (rows, cols) = scene.size;
    let mut document =
        canvas(&scene, scene.pixels(LARGEST_GROUND)).add(Title::new(as_xml_text(title)));
    if let Some(bitmap) = bitmap {
        let address = format!(
            "data:image/png;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(bitmap)
        );
        let image = Image::new()
            .set("width", cols)
            .set("height", rows)
            .set("href", address);
        return finish(
            document.add(
                image
                    .set("preserveAspectRatio", "none")
                    .set("style", "image-rendering:pixelated"),
            ),
            scene,
        );
    }
    let mut paths = [const { String::new() }; PALETTE.len()];
    for (row, shades) in scene.ground.chunks(cols).enumerate() {
        let mut col = 0;
        for run in shades.chunk_by(|a, b| a == b) {
            write!(
                paths[usize::from(run[0])],
                "M{col} {row}h{0}v1h-{0}z",
                run.len()
            )
            .ok();
            col += run.len();
        }
    }
    for (path, [red, green, blue]) in paths
        .into_iter()
        .zip(PALETTE)
        .filter(|(path, _)| !path.is_empty())
    {
        let fill = format!("rgb({red},{green},{blue})");
        document = document.add(
            Path::new()
                .set("d", path)
                .set("fill", fill)
                .set("shape-rendering", "crispEdges"),
        );
    }
    finish(document, scene)
}
