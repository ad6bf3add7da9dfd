//! The names of sliding blocks as pixels, in the fonts of wherever the program runs.

pub(super) use place::{options, write_names};

pub(super) const FONT_FAMILY: &str = "DejaVu Sans, Arial, Liberation Sans, Noto Sans, sans-serif";

/// Here the renderer writes the names, with all else.
#[cfg(not(target_family = "wasm"))]
mod place {
    use std::sync::{Arc, LazyLock};

    use resvg::tiny_skia::Pixmap;
    use resvg::usvg;

    use crate::draw::DrawError;
    use crate::draw::scene::Name;

    /// Looked for only when there is a name to write.
    static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        fonts.load_system_fonts();
        Arc::new(fonts)
    });

    pub fn options(names: &[Name]) -> usvg::Options<'static> {
        let plain = usvg::Options::default();
        if names.is_empty() {
            plain
        } else {
            usvg::Options {
                fontdb: FONTS.clone(),
                ..plain
            }
        }
    }

    pub fn write_names(_: &mut Pixmap, _: &[Name], _: (usize, usize)) -> Result<(), DrawError> {
        Ok(())
    }
}

/// A browser lends its fonts only to a canvas, so the renderer leaves the names out, and they are written afterwards.
#[cfg(target_family = "wasm")]
mod place {
    use resvg::tiny_skia::Pixmap;
    use resvg::usvg;
    use web_sys::wasm_bindgen::{Clamped, JsCast, JsValue};
    use web_sys::{ImageData, OffscreenCanvas, OffscreenCanvasRenderingContext2d};

    use crate::draw::DrawError;
    use crate::draw::scene::{INK, Name};

    pub fn options(_: &[Name]) -> usvg::Options<'static> {
        usvg::Options::default()
    }

    pub fn write_names(
        pixmap: &mut Pixmap,
        names: &[Name],
        (rows, cols): (usize, usize),
    ) -> Result<(), DrawError> {
        let (width, height) = (pixmap.width(), pixmap.height());
        let mut write = || -> Result<(), JsValue> {
            let canvas: OffscreenCanvasRenderingContext2d = OffscreenCanvas::new(width, height)?
                .get_context("2d")?
                .ok_or(JsValue::NULL)?
                .unchecked_into();
            canvas.put_image_data(
                &ImageData::new_with_u8_clamped_array(Clamped(pixmap.data()), width)?,
                0.0,
                0.0,
            )?;
            canvas.scale(
                f64::from(width) / (100 * cols) as f64,
                f64::from(height) / (100 * rows) as f64,
            )?;
            canvas.set_text_align("center");
            canvas.set_fill_style_str(INK);
            for name @ Name { cell, text, size } in names {
                canvas.set_font(&format!("bold {size}px {}", super::FONT_FAMILY));
                canvas.fill_text(
                    text,
                    (100 * cell.col + 50) as f64,
                    (100 * cell.row + 50 + name.baseline()) as f64,
                )?;
            }
            pixmap.data_mut().copy_from_slice(
                &canvas
                    .get_image_data(0.0, 0.0, width.into(), height.into())?
                    .data(),
            );
            Ok(())
        };
        if names.is_empty() {
            Ok(())
        } else {
            write().map_err(|cause| DrawError::Encoding(format!("{cause:?}")))
        }
    }
}
