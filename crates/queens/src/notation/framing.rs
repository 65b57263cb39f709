//! What goes around and between the solutions of a list.

use super::Format;

/// The text around the solutions.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// Before the first solution.
    pub opening: &'static [u8],
    /// Before each later one.
    pub separator: &'static [u8],
    /// After each solution.
    pub terminator: &'static [u8],
    /// After the last solution.
    pub closing: &'static [u8],
    /// In place of everything, if there is no solution.
    pub empty: &'static [u8],
}

impl Format {
    /// How a list is framed in this format.
    pub fn framing(self) -> Framing {
        let lines =
            Framing { opening: b"", separator: b"", terminator: b"\n", closing: b"", empty: b"" };
        match self {
            Self::Columns | Self::Chess | Self::Svg => lines,
            Self::Board | Self::Matrix => Framing { separator: b"\n", ..lines },
            Self::Leetcode => Framing {
                opening: b"[\n",
                separator: b",\n",
                terminator: b"",
                closing: b"\n]\n",
                empty: b"[]\n",
            },
        }
    }
}
