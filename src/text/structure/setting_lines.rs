//! Decides which puzzle a setting between two puzzles belongs to.
//!
//! A setting belongs to the puzzle that it touches, which means that no blank line parts them:
//!
//! ```text
//! S.T
//! piece = king        touches only the puzzle above
//!
//! piece = wazir       touches neither, so both puzzles are refused
//!
//! piece = knight      touches only the puzzle below
//! T.S
//! ```

use crate::text::InputError;
use crate::text::settings::StatedSetting;

const ABOVE_OR_BELOW: &str =
    "this setting may be for the puzzle above or the one below: let it touch only one of them";

/// A line of a preamble that is a setting, or that may be meant as one and is not understood.
#[derive(Clone)]
pub(super) struct SettingLine {
    pub setting: Result<StatedSetting, InputError>,
    /// The blank lines between it and the puzzle above.
    pub blanks_above: usize,
}

/// The setting lines of a preamble, by the puzzle that they belong to.
#[derive(Default)]
pub(super) struct DividedSettings {
    pub for_above: Vec<SettingLine>,
    pub for_below: Vec<SettingLine>,
}

/// Divides the setting lines between two puzzles that have `blanks` blank lines between them.
///
/// A line that touches both or neither goes to the puzzle above if its usual place is below a
/// board, as that of `Red car:` is. Otherwise it becomes an error of both puzzles.
pub(super) fn divide(lines: Vec<SettingLine>, blanks: usize) -> DividedSettings {
    let mut divided = DividedSettings::default();
    for line in lines {
        let touches_above = line.blanks_above == 0;
        let touches_below = line.blanks_above == blanks;
        match (touches_above, touches_below) {
            (true, false) => divided.for_above.push(line),
            (false, true) => divided.for_below.push(line),
            _ if line.usually_stands_below() => divided.for_above.push(line),
            _ => {
                let line = line.in_doubt();
                divided.for_above.push(line.clone());
                divided.for_below.push(line);
            }
        }
    }
    divided
}

impl SettingLine {
    fn usually_stands_below(&self) -> bool {
        matches!(&self.setting, Ok(setting) if setting.key.stands_below())
    }

    /// The same line as an error. One that is an error already keeps its message.
    fn in_doubt(self) -> Self {
        let error = match self.setting {
            Ok(setting) => InputError::at(setting.line, 1, ABOVE_OR_BELOW),
            Err(error) => error,
        };
        Self {
            setting: Err(error),
            ..self
        }
    }
}
