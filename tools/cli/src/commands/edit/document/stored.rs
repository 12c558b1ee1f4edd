//! A file's text, and the encoding and line ends that it is written back with.

use similar::{Algorithm, DiffOp};

const MARK: &str = "\u{feff}";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stored {
    /// Its lines end in `\n`.
    pub text: String,
    /// With the file's own line ends.
    raw: String,
    encoding: Encoding,
    /// Why it is not text, if it is not. The text is then only fit to show.
    damage: Option<kineo::Error>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Encoding {
    #[default]
    Utf8,
    MarkedUtf8,
    Utf16Little,
    Utf16Big,
}

impl Stored {
    pub fn of(bytes: &[u8]) -> Self {
        let encoding = match bytes {
            [0xef, 0xbb, 0xbf, ..] => Encoding::MarkedUtf8,
            [0xff, 0xfe, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] => Encoding::Utf16Big,
            _ => Encoding::Utf8,
        };
        let (raw, damage) = match kineo::authoring::decode(bytes) {
            Ok(raw) => (raw, None),
            Err(error) => (String::from_utf8_lossy(bytes), Some(error)),
        };
        Self { text: raw.replace("\r\n", "\n"), raw: raw.into_owned(), encoding, damage }
    }

    pub fn require_text(&self) -> kineo::Result<()> {
        self.damage.clone().map_or(Ok(()), Err)
    }

    /// Another text, written as this one is.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let raw = self.with_line_ends(text);
        let units = || MARK.encode_utf16().chain(raw.encode_utf16());
        match self.encoding {
            Encoding::Utf8 => raw.into_bytes(),
            Encoding::MarkedUtf8 => [MARK, &raw].concat().into_bytes(),
            Encoding::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// A line that is as it was ends as it did, and any other as most do.
    fn with_line_ends(&self, text: &str) -> String {
        let (returns, lines) = (self.raw.len() - self.text.len(), self.text.matches('\n').count());
        let usual = if 2 * returns > lines { "\r\n" } else { "\n" };
        if returns == 0 || returns == lines {
            return text.replace('\n', usual);
        }
        let [raw, old, new] =
            [&self.raw, &self.text, text].map(|it| Vec::from_iter(it.split_inclusive('\n')));
        let part = |change: DiffOp| match change {
            DiffOp::Equal { .. } => raw[change.old_range()].concat(),
            _ => new[change.new_range()].concat().replace('\n', usual),
        };
        similar::capture_diff_slices(Algorithm::Myers, &old, &new).into_iter().map(part).collect()
    }
}
