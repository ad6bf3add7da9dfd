//! Paints scenes as pixels, and encodes them as PNG and GIF.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::palette::PALETTE;
use super::scene::{LONGEST_SIDE, Scene, Subject};
use super::{DrawError, lettering, vector};
use crate::runtime::budget::Budget;

/// Red, green, blue and opacity.
const CHANNELS: usize = 4;

/// The memory that a pixel takes while it is painted and encoded, as measured.
const BYTES_PER_PIXEL: usize = 8;

/// The most pixels along a side of an animation without a scale.
const LONGEST_ANIMATED_SIDE: usize = 500;

/// A plan with more moves than this skips some, evenly, so that the file stays small.
const MOST_FRAMES: usize = 150;

/// An animation holds the previous frame, the present one, and the difference between them.
const FRAMES_IN_MEMORY: usize = 3;

// Times in hundredths of a second, which is GIF's unit. An animation aims at a total time, as
// far as each move then stays easy to follow. It rests on the first and the last frame.
const TOTAL_DELAY: usize = 1500;
const LEAST_DELAY: usize = 10;
const MOST_DELAY: usize = 30;
const RESTING_DELAY: u16 = 120;

/// The `gif` crate's trade between time and the quality of its palette, from 1 to 30.
const PALETTE_SPEED: i32 = 10;

fn encoding_error(cause: impl ToString) -> DrawError {
    DrawError::Encoding(cause.to_string())
}

fn bytes_for((width, height): (u32, u32)) -> usize {
    width as usize * height as usize * BYTES_PER_PIXEL
}

fn paint_background(scene: &Scene, pixmap: &mut Pixmap) {
    let (rows, cols) = scene.background_size;
    let width = pixmap.width() as usize;
    let height = pixmap.height() as usize;
    for (index, pixel) in pixmap.data_mut().chunks_exact_mut(CHANNELS).enumerate() {
        let row = index / width * rows / height;
        let col = index % width * cols / width;
        let [red, green, blue] = PALETTE[usize::from(scene.background[row * cols + col])];
        pixel.copy_from_slice(&[red, green, blue, u8::MAX]);
    }
}

fn paint(mut scene: Scene, (width, height): (u32, u32)) -> Result<Pixmap, DrawError> {
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| encoding_error("it has no size"))?;
    paint_background(&scene, &mut pixmap);

    let names = std::mem::take(&mut scene.names);
    let board_size = scene.size;
    let foreground = vector::foreground(scene, (width, height));
    let options = lettering::options(&names);
    let tree = usvg::Tree::from_str(&foreground, &options).map_err(encoding_error)?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    lettering::write_names(&mut pixmap, &names, board_size)?;
    Ok(pixmap)
}

fn encode_png(
    (width, height): (u32, u32),
    colour_type: png::ColorType,
    pixels: &[u8],
) -> Result<Vec<u8>, DrawError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour_type);
    if colour_type == png::ColorType::Indexed {
        encoder.set_palette(PALETTE.as_flattened());
    }
    // Flat colours compress best without a filter.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().map_err(encoding_error)?;
    writer.write_image_data(pixels).map_err(encoding_error)?;
    writer.finish().map_err(encoding_error)?;
    Ok(bytes)
}

pub(super) fn png(scene: Scene, budget: &Budget) -> Result<Vec<u8>, DrawError> {
    let size = scene.pixels(LONGEST_SIDE);
    let _memory = budget.reserve(bytes_for(size))?;
    let pixmap = paint(scene, size)?;
    encode_png(size, png::ColorType::Rgba, pixmap.data())
}

/// The background alone, with a pixel for each square.
pub(super) fn background_png(scene: &Scene) -> Result<Vec<u8>, DrawError> {
    let (rows, cols) = scene.background_size;
    encode_png(
        (cols as u32, rows as u32),
        png::ColorType::Indexed,
        &scene.background,
    )
}

/// The frame with all pixels transparent that have not changed, which keeps a GIF small.
fn changed_pixels(frame: &[u8], previous_frame: &[u8]) -> Vec<u8> {
    let mut changes = frame.to_vec();
    let previous_pixels = previous_frame.chunks_exact(CHANNELS);
    for (pixel, previous_pixel) in changes.chunks_exact_mut(CHANNELS).zip(previous_pixels) {
        if pixel == previous_pixel {
            pixel.fill(0);
        }
    }
    changes
}

fn delay(frame_number: usize, last_frame_number: usize) -> u16 {
    if frame_number == 0 || frame_number == last_frame_number {
        return RESTING_DELAY;
    }
    (TOTAL_DELAY / last_frame_number).clamp(LEAST_DELAY, MOST_DELAY) as u16
}

pub(super) fn gif(subject: &dyn Subject, budget: &Budget) -> Result<Vec<u8>, DrawError> {
    let size = subject.frame(0, budget)?.pixels(LONGEST_ANIMATED_SIDE);
    let _memory = budget.reserve(bytes_for(size) * FRAMES_IN_MEMORY)?;
    let width = size.0 as u16;
    let height = size.1 as u16;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(encoding_error)?;
    encoder
        .set_repeat(gif::Repeat::Infinite)
        .map_err(encoding_error)?;

    let moves = subject.moves();
    let last_frame_number = moves.min(MOST_FRAMES);
    let mut previous_pixels = Vec::new();
    for frame_number in 0..=last_frame_number {
        // The first frame is a still picture, and those are drawn even when the time is up.
        if frame_number > 0 {
            budget.check()?;
        }
        let moves_made = moves * frame_number / last_frame_number.max(1);
        let pixels = paint(subject.frame(moves_made, budget)?, size)?.take();
        let mut changes = changed_pixels(&pixels, &previous_pixels);
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut changes, PALETTE_SPEED);
        frame.delay = delay(frame_number, last_frame_number);
        encoder.write_frame(&frame).map_err(encoding_error)?;
        previous_pixels = pixels;
    }
    encoder.into_inner().map_err(encoding_error)
}
