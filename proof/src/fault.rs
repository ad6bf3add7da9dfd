//! The two ways in which a check can fail.

/// Why a proof is not confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The proof is wrong, for this reason.
    Rejected(String),
    /// The caller's [`LimitCheck`](crate::LimitCheck) ended the check. The proof may still be
    /// right.
    Stopped,
}

/// The result of a part of the check.
pub(crate) type Checked<T = ()> = Result<T, Fault>;

/// Like `assert!`, but where the condition is false it returns [`Fault::Rejected`] with the
/// message.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::fault::Fault::Rejected(format!($($message)+)));
        }
    };
}

pub(crate) use require;
