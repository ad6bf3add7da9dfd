//! Scenes as pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::scene::{LARGEST_GROUND, PALETTE, Scene, Subject};
use super::{DrawError, lettering, vector};
use crate::runtime::budget::{Budget, Reservation};

/// The most pixels along a side of an animation.
const LARGEST_FRAME: usize = 500;

/// What a pixel takes while it is drawn and encoded, as measured.
const BYTES_PER_PIXEL: usize = 8;

/// A longer plan skips moves evenly.
const MOST_FRAMES: usize = 150;

fn failed(cause: impl ToString) -> DrawError {
    DrawError::Encoding(cause.to_string())
}

fn claim<'a>(
    (width, height): (u32, u32),
    copies: usize,
    budget: &'a Budget,
) -> Result<Reservation<'a>, DrawError> {
    Ok(budget.reserve(width as usize * height as usize * BYTES_PER_PIXEL * copies)?)
}

fn paint(mut scene: Scene, (width, height): (u32, u32)) -> Result<Pixmap, DrawError> {
    let (rows, cols) = scene.ground_size;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| failed("it has no size"))?;
    for (at, pixel) in pixmap.data_mut().chunks_exact_mut(4).enumerate() {
        let (row, col) = (
            at / width as usize * rows / height as usize,
            at % width as usize * cols / width as usize,
        );
        let [red, green, blue] = PALETTE[usize::from(scene.ground[row * cols + col])];
        pixel.copy_from_slice(&[red, green, blue, 255]);
    }
    let (names, size) = (std::mem::take(&mut scene.names), scene.size);
    let marks = vector::finish(vector::canvas(&scene, (width, height)), scene);
    let tree = usvg::Tree::from_str(&marks, &lettering::options(&names)).map_err(failed)?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    lettering::write_names(&mut pixmap, &names, size)?;
    Ok(pixmap)
}

fn encode(size: (u32, u32), colour: png::ColorType, data: &[u8]) -> Result<Vec<u8>, DrawError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    encoder.set_color(colour);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(PALETTE.as_flattened());
    }
    // Flat colours pack best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(data))
        .map_err(failed)?;
    Ok(bytes)
}

pub(super) fn png(scene: Scene, budget: &Budget) -> Result<Vec<u8>, DrawError> {
    let size = scene.pixels(LARGEST_GROUND);
    let _memory = claim(size, 1, budget)?;
    let pixmap = paint(scene, size)?;
    encode(
        (pixmap.width(), pixmap.height()),
        png::ColorType::Rgba,
        pixmap.data(),
    )
}

pub(super) fn ground_png(scene: &Scene) -> Result<Vec<u8>, DrawError> {
    encode(
        (scene.ground_size.1 as u32, scene.ground_size.0 as u32),
        png::ColorType::Indexed,
        &scene.ground,
    )
}

pub(super) fn gif(subject: &dyn Subject, budget: &Budget) -> Result<Vec<u8>, DrawError> {
    let (moves, mut before) = (subject.moves(), Vec::new());
    let (width, height) = subject.frame(0, budget)?.pixels(LARGEST_FRAME);
    let _memory = claim((width, height), 3, budget)?;
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    let last = moves.min(MOST_FRAMES);
    for number in 0..=last {
        if number > 0 {
            budget.check()?;
        }
        let whole = paint(
            subject.frame(moves * number / last.max(1), budget)?,
            (width, height),
        )?
        .take();
        // What has not changed is left transparent, which keeps the file small.
        let mut changes = whole.clone();
        changes
            .chunks_exact_mut(4)
            .zip(before.chunks_exact(4))
            .filter(|(new, old)| new == old)
            .for_each(|(new, _)| new.fill(0));
        let mut frame = gif::Frame::from_rgba_speed(width as u16, height as u16, &mut changes, 10);
        frame.delay = if number == 0 || number == last {
            120
        } else {
            (1500 / last).clamp(10, 30) as u16
        };
        encoder.write_frame(&frame).map_err(failed)?;
        before = whole;
    }
    encoder.into_inner().map_err(failed)
}
