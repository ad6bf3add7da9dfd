//! Scenes as pixels.

use std::io;
use std::sync::LazyLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::Picture;
use super::scene::{PALETTE, Scene};

/// A longer plan skips moves evenly.
const MOST_FRAMES: usize = 150;

/// Only the names of sliding blocks need a font, so they are looked for only then.
static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(usvg::FontdbResolver::system);

fn paint(scene: &Scene, longest: usize) -> io::Result<Pixmap> {
    let ((width, height), (rows, cols)) = (scene.pixels(longest), scene.ground_size);
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture has no size"))?;
    for (at, pixel) in pixmap.data_mut().chunks_exact_mut(4).enumerate() {
        let (row, col) = (at / width as usize * rows / height as usize, at % width as usize * cols / width as usize);
        let [red, green, blue] = PALETTE[usize::from(scene.ground[row * cols + col])];
        pixel.copy_from_slice(&[red, green, blue, 255]);
    }
    let (marks, mut resolvers) = (scene.document((width, height), ""), usvg::Resolvers::default());
    if marks.contains("<text") {
        resolvers.font = &*FONTS;
    }
    resvg::render(
        &usvg::Tree::from_str(&marks, &usvg::Options::default(), &resolvers).map_err(io::Error::other)?,
        Transform::identity(),
        &mut pixmap.as_mut(),
    );
    Ok(pixmap)
}

fn encode(size: (u32, u32), colour: png::ColorType, data: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(colour);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(PALETTE.as_flattened());
    }
    // Flat colours pack best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(data)?;
    Ok(bytes)
}

pub(super) fn png(scene: &Scene) -> io::Result<Vec<u8>> {
    let pixmap = paint(scene, 1200)?;
    encode((pixmap.width(), pixmap.height()), png::ColorType::Rgba, pixmap.data())
}

pub(super) fn ground_png(scene: &Scene) -> io::Result<Vec<u8>> {
    encode((scene.ground_size.1 as u32, scene.ground_size.0 as u32), png::ColorType::Indexed, &scene.ground)
}

pub(super) fn gif(picture: &dyn Picture) -> io::Result<Vec<u8>> {
    let (moves, mut before) = (picture.moves(), Vec::new());
    let (width, height) = picture.frame(0).pixels(500);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let last = moves.min(MOST_FRAMES);
    for number in 0..=last {
        let whole = paint(&picture.frame(moves * number / last.max(1)), 500)?.take();
        // What has not changed is left transparent, which keeps the file small.
        let mut changes = whole.clone();
        changes
            .chunks_exact_mut(4)
            .zip(before.chunks_exact(4))
            .filter(|(new, old)| new == old)
            .for_each(|(new, _)| new.fill(0));
        let mut frame = gif::Frame::from_rgba_speed(width as u16, height as u16, &mut changes, 10);
        frame.delay = if number == 0 || number == last { 120 } else { (1500 / last).clamp(10, 30) as u16 };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        before = whole;
    }
    encoder.into_inner().map_err(io::Error::other)
}
